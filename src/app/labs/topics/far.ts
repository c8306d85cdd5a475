import { cos, pow, sin, TWO_PI } from '../../../core/math.ts';
import { fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, point } from '../pen.ts';
import { simulate } from '../simulate.ts';

const TICKS = 240;
const distanceControl = (value: number) => range('Distance, as a power of ten', value, 1, 6.5, 0.1);
const metresOf = (power: number) => Math.round(pow(10, power));
const inWords = (metres: number) => (metres < 1000 ? `${metres} m` : `${fixed(metres / 1000, 1)} km`);
/** From one 32-bit float to the next. */
const gapAt = (metres: number) => pow(2, Math.floor(Math.log2(metres)) - 23);

const vertices = scene({
  title: 'Vertices',
  text: 'A 32-bit float has 24 bits of digits, so the gap between one and the next doubles whenever the distance does. Here is a cog, 1 m across, with its corners rounded to them. A renderer avoids this by subtracting a nearby origin in 64 bits first.',
  controls: { power: distanceControl(6.1) },
  draw(pen, { power }) {
    const far = metresOf(power);
    const cog = sequence(48).map((n) => {
      const radius = n % 4 < 2 ? 0.5 : 0.38;
      return point(radius * cos((n / 48) * TWO_PI), radius * sin((n / 48) * TWO_PI));
    });
    for (const [side, origin, color] of [
      [0.7, 0, INK.red],
      [-0.7, far, INK.teal],
    ] as const) {
      const stored = (at: number) => Math.fround(far + at - origin) + origin - far;
      pen.look(side, 0.05, 270);
      pen.line(
        cog.map(({ x, y }) => point(stored(x), stored(y))),
        color,
        { fill: 0.25 },
      );
    }
    pen.legend({ 'World coordinates in 32 bits': INK.red, 'From a nearby origin': INK.teal });
    return { Distance: inWords(far), 'Gap between floats': `${+(gapAt(far) * 1000).toPrecision(3)} mm` };
  },
});

const drifting = scene({
  title: 'Slow motion',
  text: 'A step of less than half that gap is rounded away, so a slow thing stops, and a slightly faster one goes too fast. The physics engine has 32 bits too. Propyard keeps positions in 64, and gives it coordinates from an origin near the props.',
  controls: { power: distanceControl(4.3), speed: range('Speed', 0.07, 0.06, 0.5, 0.01, ' m/s') },
  measure({ power, speed }) {
    const far = metresOf(power);
    return simulate(
      {
        spawn: { at: [far, 0, 0] },
        props: [
          { id: 'crate', at: [far, 5, 0], velocity: [speed, 0, 0], spin: [90, 0, 0], gravityScale: 0, linearDrag: 0 },
        ],
      },
      (sim) =>
        sequence(TICKS).map(() => {
          sim.step([]);
          return sim.prop('crate')!.position.x - far;
        }),
    );
  },
  draw(pen, { power, speed }, real) {
    const far = metresOf(power);
    let x = far;
    const naive = real.map(() => {
      x = Math.fround(x + speed / 60);
      return x - far;
    });
    const exact = (speed * TICKS) / 60;
    pen.chart(TICKS / 60, 0, 2 * exact, 's', 'metres moved');
    for (const [moved, color] of [
      [naive, INK.red],
      [real, INK.orange],
    ] as const)
      pen.line(
        moved.map((metres, n) => point((n + 1) / 60, metres)),
        color,
      );
    pen.legend({ 'Adding in 32 bits': INK.red, 'A real prop': INK.orange });
    return {
      Distance: inWords(far),
      'It should move': `${fixed(exact, 3)} m`,
      'In 32 bits': `${fixed(naive[TICKS - 1], 3)} m`,
      'The real prop': `${fixed(real[TICKS - 1], 3)} m`,
    };
  },
});

export const lab: Lab = {
  uses: 'createSimulation',
  scenes: [vertices, drifting],
  quiz: [
    {
      text: 'How far apart are 32-bit floats, 10 km from the origin?',
      answers: ['About 1 µm', 'About 1 mm', 'About 1 m'],
      right: 1,
      why: '10,000 lies between 2¹³ and 2¹⁴, and 23 bits below 2¹³ is 2⁻¹⁰ m.',
    },
    {
      text: 'Would working in kilometres help?',
      answers: ['No', 'Yes, a thousandfold', 'Only below 1 km'],
      right: 0,
      why: 'The error is a share of the number, whatever its unit. Only a nearer origin or more bits helps.',
    },
    {
      text: 'Which test shows the fault soonest?',
      answers: ['A crate at rest', 'A fast bullet', 'A crate that slides slowly'],
      right: 2,
      why: 'Its step is the smallest, so it is the first to be rounded away. A crate at rest looks right at any distance.',
    },
  ],
};
