import { atan2, DEGREE } from '../../../core/math.ts';
import { addScaled, type Vec3, vec3 } from '../../../core/vec3.ts';
import { solveIntercept } from '../../../sim/weapons/intercept.ts';
import { type SpreadShape, shotRandom, spreadDirection } from '../../../sim/weapons/spread.ts';
import { BUILT_IN_WEAPONS } from '../../../world/built-in-weapons.ts';
import { fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, point } from '../pen.ts';

const RECOIL = BUILT_IN_WEAPONS.get('rifle')!.recoil;

/** Where a shot meets a wall so many metres ahead. Angles are in degrees. */
function holeOf(shot: number, shape: SpreadShape, spread: number, metres: number, up = 0, right = 0) {
  const [u, v] = [0, 1].map((channel) => shotRandom(1, 1, shot, channel));
  const { x, y, z } = spreadDirection(
    vec3(),
    { yaw: -right * DEGREE, pitch: up * DEGREE },
    shape,
    spread * DEGREE,
    u,
    v,
  );
  return point((x * metres) / -z, (y * metres) / -z);
}

const spread = scene({
  title: 'Spread',
  text: 'A thousand shots at a wall 20 m away. A random offset on each axis fills a square, whose corners are outside the cone. A disc is even. A Gaussian, cut off at three standard deviations, puts most shots near the middle, as a real gun does.',
  controls: {
    angle: range('Half angle of the cone', 2.2, 0.2, 2.4, 0.1, '°'),
    size: range("Target's radius", 0.3, 0.05, 0.8, 0.05, ' m'),
  },
  draw(pen, { angle, size }) {
    const radius = 20 * Math.tan(angle * DEGREE);
    const offset = (shot: number, channel: number) => (2 * shotRandom(1, 1, shot, channel) - 1) * radius;
    const ways = {
      Square: (shot: number) => point(offset(shot, 0), offset(shot, 1)),
      Disc: (shot: number) => holeOf(shot, 'disc', angle, 20),
      Gaussian: (shot: number) => holeOf(shot, 'gaussian', angle, 20),
    };
    const figures = Object.entries(ways).map(([label, way], n) => {
      const holes = sequence(1000).map(way);
      pen.look((1 - n) * 1.85, 0, 133);
      for (const hole of holes) pen.dot(hole, Math.hypot(hole.x, hole.y) > radius ? INK.red : INK.orange, 1.3);
      pen.circle(point(0, 0), radius, INK.muted, { width: 1 });
      pen.circle(point(0, 0), size, INK.teal);
      pen.text(label, point(0, -1.15));
      return [`${label} hits`, `${fixed(holes.filter(({ x, y }) => Math.hypot(x, y) < size).length / 10, 0)}%`];
    });
    pen.legend({ Target: INK.teal, 'In the cone': INK.orange, 'Outside it': INK.red });
    return Object.fromEntries(figures);
  },
});

const recoil = scene({
  title: 'Recoil',
  text: "The rifle's recoil is a table, the same in every magazine, so it can be learnt: pull the mouse along its mirror image. Spread is added on top, and no skill takes that away.",
  controls: { skill: range('Pull against it', 0, 0, 100, 5, '%'), angle: range('Spread', 0.3, 0, 2, 0.1, '°') },
  draw(pen, { skill, angle }) {
    const left = 1 - skill / 100;
    const holes = RECOIL.map(([up, right], shot) => holeOf(shot, 'gaussian', angle, 20, up * left, right * left));
    pen.look(0, 1.1, 122);
    pen.line(
      RECOIL.map(([up, right]) => holeOf(0, 'disc', 0, 20, up, right)),
      INK.muted,
      { dashed: true, width: 1 },
    );
    pen.circle(point(0, 0), 0.25, INK.teal, { fill: 0.15 });
    for (const hole of holes) pen.dot(hole, INK.orange);
    pen.legend({ Target: INK.teal, 'The table': INK.muted, Shots: INK.orange });
    return { Hits: `${holes.filter(({ x, y }) => Math.hypot(x, y) < 0.25).length} of ${holes.length}` };
  },
});

const TARGET = vec3(22, 10, 0);

const lead = scene({
  title: 'Lead',
  text: 'A slow shot must be aimed where the target will be, and above that by as much as it will fall. Under gravity there are often two answers, a direct one and a lob. With too slow a shot there is none.',
  controls: {
    speed: range("Shot's speed", 26, 10, 60, 1, ' m/s'),
    pace: range("Target's speed", 5, -10, 15, 1, ' m/s'),
    gravity: range('Gravity', 10, 0, 20, 1, ' m/s²'),
  },
  draw(pen, { speed, pace, gravity }) {
    const [from, velocity] = [vec3(), vec3(pace, 0, 0)];
    const flight = (direction: Vec3, time: number) =>
      sequence(41).map((n) => {
        const t = (n / 40) * time;
        return point(direction.x * speed * t, direction.y * speed * t - (gravity * t * t) / 2);
      });
    const meetings = [false, true].map((high) =>
      solveIntercept({ from, target: TARGET, velocity, speed, gravity, high }),
    );
    const flown = meetings.flatMap((met) => (met ? flight(met.direction, met.time) : []));
    pen.fit([from, TARGET, point(55, 28), ...flown], 10.5);
    pen.line([point(-1e4, 0), point(1e4, 0)], INK.faint);
    const figures = meetings.map((met, high) => {
      const label = high ? 'Lob' : 'Direct';
      if (!met) return [label, 'out of reach'];
      const color = high ? INK.violet : INK.orange;
      pen.line([TARGET, met.point], INK.teal, { dashed: true, width: 1 });
      pen.line(flight(met.direction, met.time), color);
      pen.circle(addScaled(vec3(), TARGET, velocity, met.time), 0.8, color, { fill: 0.3 });
      return [label, `${fixed(atan2(met.direction.y, met.direction.x) / DEGREE, 1)}°, ${fixed(met.time)} s`];
    });
    pen.dot(TARGET, INK.teal, 8);
    pen.dot(from, INK.text, 6);
    pen.legend({ 'The target now': INK.teal, Direct: INK.orange, Lob: INK.violet });
    return Object.fromEntries(figures);
  },
});

export const lab: Lab = {
  uses: 'spreadDirection, shotRandom, solveIntercept',
  scenes: [spread, recoil, lead],
  quiz: [
    {
      text: 'For an even disc, why is the radius R × √random?',
      answers: ['It is quicker', 'Outer rings have more area', 'It keeps shots in the cone'],
      right: 1,
      why: 'The area within a radius grows as its square. Without the root, half the shots land in the middle quarter.',
    },
    {
      text: 'Which can a player learn to cancel?',
      answers: ['Recoil', 'Spread', 'Both'],
      right: 0,
      why: 'Recoil is a fixed table by shot number. Spread is new for each shot: it can be kept small by standing still, but not aimed against.',
    },
    {
      text: 'A rocket takes 0.4 s to arrive, and its target crosses at 5 m/s. How far ahead do you aim?',
      answers: ['0.8 m', '12.5 m', 'About 2 m'],
      right: 2,
      why: 'Speed times flight time. That point is a little farther off, which lengthens the flight, so the exact answer solves a quadratic.',
    },
  ],
};
