import { cos, DEGREE, sin } from '../../../core/math.ts';
import { addScaled, vec3 } from '../../../core/vec3.ts';
import { choice, fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, type Pen, point } from '../pen.ts';
import { simulate } from '../simulate.ts';

/** Left, bottom, right and top. */
type Wall = readonly [number, number, number, number];

const worldOf = (walls: readonly Wall[]) => ({
  layers: [{ kind: 'blocks', boxes: walls.map(([x0, y0, x1, y1]) => ({ min: [x0, y0, -5], max: [x1, y1, 5] })) }],
});

function drawWalls(pen: Pen, walls: readonly Wall[]): void {
  for (const [x0, y0, x1, y1] of walls) pen.box(point(x0, y0), point(x1, y1), INK.muted);
}

const ROOM: Wall[] = [
  [-1, -0.4, 10, 0],
  [5, 0, 5.4, 1.6],
  [5, 2.4, 5.4, 4.2],
  [9.6, 0, 10, 4.2],
  [-1, 4.2, 10, 4.6],
];
const FROM = vec3(0, 1.2, 0);

const shapes = scene({
  title: 'Ray, sphere and box',
  text: 'A cast slides a shape along a line and reports the first thing that it meets. The gap is 0.8 m high. A ray may well find its way through, which says nothing about whether a player or a grenade would.',
  controls: {
    shape: choice('Shape', 'sphere', 'box', 'ray'),
    angle: range('Aim', 9, -30, 40, 0.5, '°'),
    size: range('Width', 0.9, 0.1, 1.6, 0.05, ' m'),
  },
  measure({ shape, angle, size }) {
    const cast = { from: FROM, direction: vec3(cos(angle * DEGREE), sin(angle * DEGREE), 0) };
    const half = size / 2;
    return simulate(worldOf(ROOM), (sim) => {
      const ray = sim.castRay(cast)!;
      if (shape === 'ray') return { ray, hit: ray };
      const hit =
        shape === 'box'
          ? sim.castBox({ ...cast, halfExtents: vec3(half, half, half) })
          : sim.castSphere({ ...cast, radius: half });
      return { ray, hit: hit! };
    });
  },
  draw(pen, { shape, size }, { ray, hit }) {
    const half = size / 2;
    pen.look(4.5, 2.4, 63);
    drawWalls(pen, ROOM);
    pen.line([FROM, ray.position], INK.violet, { dashed: true, width: 1 });
    pen.line([FROM, hit.position], INK.orange);
    for (const [{ x, y }, fill] of [
      [FROM, 0.1],
      [hit.position, 0.5],
    ] as const) {
      if (shape === 'box') pen.box(point(x - half, y - half), point(x + half, y + half), INK.orange, { fill });
      else pen.circle(point(x, y), shape === 'ray' ? 0.05 : half, INK.orange, { fill });
    }
    pen.line([hit.position, addScaled(vec3(), hit.position, hit.normal, 1)], INK.teal, { width: 3 });
    pen.legend({ 'The cast': INK.orange, 'A ray': INK.violet, Normal: INK.teal });
    return {
      'The cast went': `${fixed(hit.distance)} m`,
      'A ray went': `${fixed(ray.distance)} m`,
      Normal: `${fixed(hit.normal.x)}, ${fixed(hit.normal.y)}`,
    };
  },
});

const RADIUS = 0.08;
const SHOTS = 8;
const plateOf = (thickness: number): Wall => [6, -0.3, 6 + thickness, 4.3];

const tunnelling = scene({
  title: 'Tunnelling',
  text: 'Eight shots at 60 ticks a second, each from a slightly different start. Checking only where a shot is at each tick misses a wall that lies between two ticks. Sweeping the shot from each place to the next cannot.',
  controls: {
    method: choice('Check', 'each place', 'the whole way'),
    speed: range('Speed', 50, 10, 200, 5, ' m/s'),
    thickness: range('Wall', 0.15, 0.05, 1, 0.05, ' m'),
  },
  measure: ({ method, speed, thickness }) =>
    simulate(worldOf([plateOf(thickness)]), (sim) =>
      sequence(SHOTS).map((shot) => {
        const step = speed / 60;
        const places = [vec3((shot / SHOTS) * step, 0.25 + shot * 0.5, 0)];
        for (let from = places[0]; from.x < 10; places.push(from)) {
          const maxDistance = method === 'each place' ? 1e-6 : step;
          const hit = sim.castSphere({ from, direction: vec3(1, 0, 0), radius: RADIUS, maxDistance });
          if (hit) return { places: [...places, hit.position], isStopped: true };
          from = vec3(from.x + step, from.y, 0);
        }
        return { places, isStopped: false };
      }),
    ),
  draw(pen, { method, speed, thickness }, shots) {
    pen.look(5, 2.2, 70);
    drawWalls(pen, [plateOf(thickness)]);
    for (const { places, isStopped } of shots) {
      const color = isStopped ? INK.teal : INK.red;
      if (method !== 'each place') pen.capsule(places[0], places.at(-1)!, RADIUS, color, { fill: 0.2, width: 0 });
      for (const at of places) pen.circle(at, RADIUS, color, { fill: 0.7, width: 1 });
    }
    pen.legend({ Stopped: INK.teal, 'Passed through': INK.red });
    return {
      'One tick': `${fixed(speed / 60)} m`,
      'Wall and ball': `${fixed(thickness + 2 * RADIUS)} m`,
      'Passed through': `${shots.filter(({ isStopped }) => !isStopped).length} of ${SHOTS}`,
    };
  },
});

export const lab: Lab = {
  uses: 'castRay, castSphere, castBox',
  scenes: [shapes, tunnelling],
  quiz: [
    {
      text: 'Which cast tells whether a player fits through a gap?',
      answers: ['A ray from the eyes', 'A ray from each corner', "A box of the player's size"],
      right: 2,
      why: 'Cast the shape that moves. Even rays from every corner pass either side of a thin pole.',
    },
    {
      text: 'A tiny shot flies at 60 m/s, checked 60 times a second. How often does it pass a wall 10 cm thick?',
      answers: ['Never', '9 times in 10', 'Always'],
      right: 1,
      why: 'It moves 1 m in a tick, and only a tenth of each metre is wall.',
    },
    {
      text: 'What space does a sphere cast cover?',
      answers: ['A capsule', 'A cone', 'Two spheres'],
      right: 0,
      why: 'It is the sphere at both ends and everything between, so no wall is too thin for it.',
    },
  ],
};
