import { exp, lerp } from '../../../core/math.ts';
import { Button, createCommand } from '../../../engine/index.ts';
import { fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, type Pen, point } from '../pen.ts';
import { FLOOR, simulate } from '../simulate.ts';

const rateControl = (value: number) => range('Steps a second', value, 10, 144, 1, ' Hz');

/** A value at the start, and after each step of one second. */
function stepped(rate: number, start: number, step: (value: number) => number): number[] {
  const values = [start];
  for (let n = 0; n < rate; n++) values.push(step(values[n]));
  return values;
}

function plot(pen: Pen, values: readonly number[], color: string): void {
  const points = values.map((value, n) => point(n / (values.length - 1), value));
  pen.line(points, color);
  if (points.length < 50) for (const at of points) pen.dot(at, color, 3);
}

const drag = scene({
  title: 'Drag',
  text: 'A ball starts at 10 m/s. Taking drag × dt of its speed each step is close while steps are short. Once that product passes 1 the ball reverses, and past 2 it speeds up. The physics engine divides instead, which is never exact and never unstable.',
  controls: { rate: rateControl(12), drag: range('Drag', 15, 1, 24, 1, ' /s') },
  measure: ({ rate, drag }) =>
    simulate(
      {
        tick: 1 / rate,
        layers: [FLOOR],
        props: [{ id: 'ball', model: 'ball', at: [0, 5, 0], velocity: [10, 0, 0], gravityScale: 0, linearDrag: drag }],
      },
      (sim) =>
        stepped(rate, 10, () => {
          sim.step([]);
          return sim.prop('ball')!.velocity.x;
        }),
    ),
  draw(pen, { rate, drag }, real) {
    const naive = stepped(rate, 10, (speed) => speed * (1 - drag / rate));
    pen.chart(1, -10, 10, 's', 'm/s');
    plot(
      pen,
      stepped(200, 10, (speed) => speed * exp(-drag / 200)),
      INK.teal,
    );
    plot(pen, naive, INK.red);
    plot(pen, real, INK.orange);
    pen.legend({ 'v × (1 − drag × dt)': INK.red, 'Exact: v × exp(−drag × dt)': INK.teal, 'A real prop': INK.orange });
    return {
      'drag × dt': fixed(drag / rate),
      'One step, naive': `${fixed(naive[1])} m/s`,
      'One step, exact': `${fixed(10 * exp(-drag / rate))} m/s`,
      'One step, real prop': `${fixed(real[1])} m/s`,
    };
  },
});

const running = scene({
  title: 'Integration',
  text: 'Accelerate at 80 m/s² against a friction of 12 /s, and the top speed should be 6.67 m/s. Add and then multiply, once a step, and it depends on the step. The arcade movement solves the equation over each step, so it does not.',
  controls: { rate: { ...rateControl(30), min: 15 } },
  measure: ({ rate }) =>
    simulate({ tick: 1 / rate, movement: 'arcade', layers: [FLOOR] }, (sim) => {
      const id = sim.addPlayer();
      return stepped(rate, 0, () => {
        sim.step([createCommand(id, { buttons: Button.forward })]);
        return -sim.player(id).velocity.z;
      });
    }),
  draw(pen, { rate }, real) {
    const naive = stepped(rate, 0, (speed) => (speed + 80 / rate) * (1 - 12 / rate));
    pen.chart(1, 0, 8, 's', 'm/s');
    plot(pen, naive, INK.red);
    plot(pen, real, INK.orange);
    pen.legend({ 'Add, then multiply': INK.red, 'A real player': INK.orange });
    return { 'Top speed, naive': `${fixed(naive[rate])} m/s`, 'Top speed, real': `${fixed(real[rate])} m/s` };
  },
});

const following = scene({
  title: 'Lerp in every frame',
  text: 'A camera that closes 10% of the gap in each frame was tuned at 60 frames a second. It is sluggish on a slow machine and twitchy on a fast one. Work the share out from the length of the frame, as 1 − exp(−rate × dt).',
  controls: { rate: range('Frames a second', 20, 10, 240, 1) },
  draw(pen, { rate }) {
    const follow = (frames: number, share: number) => stepped(frames, 0, (at) => lerp(at, 100, share));
    // This rate is 10% in a sixtieth of a second.
    const [naive, exact] = [follow(rate, 0.1), follow(rate, 1 - exp(-6.32 / rate))];
    pen.chart(1, 0, 100, 's', '% of the way');
    pen.line(
      sequence(61).map((n) => point(n / 60, follow(60, 0.1)[n])),
      INK.text,
      { dashed: true, width: 5 },
    );
    plot(pen, naive, INK.red);
    plot(pen, exact, INK.teal);
    pen.legend({ 'As tuned': INK.text, 'lerp(a, b, 0.1)': INK.red, 'lerp(a, b, 1 − exp(−6.32 dt))': INK.teal });
    return { 'After 1 s, naive': `${fixed(naive[rate], 1)}%`, 'After 1 s, by exp': `${fixed(exact[rate], 1)}%` };
  },
});

export const lab: Lab = {
  uses: 'createSimulation, arcade movement, exp, lerp',
  scenes: [drag, running, following],
  quiz: [
    {
      text: 'With v ×= 1 − 15 × dt, what happens in a step of 0.1 s?',
      answers: ['It stops dead', 'It reverses at half speed', 'It keeps 22% of its speed'],
      right: 1,
      why: '1 − 1.5 is −0.5. The exact factor, exp(−1.5), would keep 22%.',
    },
    {
      text: 'Two props have the same drag per second, and one is 100 times heavier. Which falls faster?',
      answers: ['Neither', 'The heavy one', 'The light one'],
      right: 0,
      why: 'This drag takes a share of the speed and is not a force, so both settle at gravity ÷ drag.',
    },
    {
      text: 'Is lerp(a, b, 6 × dt) the same at every frame rate?',
      answers: ['Yes, it has dt in it', 'Only for a target that stands still', 'Nearly, until frames are long'],
      right: 2,
      why: 'It is the first term of 1 − exp(−6 dt). A frame of more than a sixth of a second overshoots the target.',
    },
  ],
};
