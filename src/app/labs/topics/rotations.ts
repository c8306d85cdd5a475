import { cos, DEGREE, lerp, sin, TWO_PI } from '../../../core/math.ts';
import {
  anglesOfQuat,
  invertQuat,
  multiplyQuat,
  type Quat,
  quat,
  quatFromAngles,
  quatFromAxisAngle,
  rotate,
  rotationVector,
  UP,
} from '../../../core/quat.ts';
import { add, addScaled, cross, dot, length, normalize, scale, type Vec3, vec3 } from '../../../core/vec3.ts';
import { fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, type Pen, point } from '../pen.ts';

const AXES = [vec3(1, 0, 0), UP, vec3(0, 0, 1)];
const CAMERA = multiplyQuat(quat(), quatFromAngles(quat(), 0, 0.4), quatFromAngles(quat(), -0.6));

const turned = (v: Vec3, q: Quat) => rotate(vec3(), v, q);
const seen = (v: Vec3) => turned(v, CAMERA);
const numbers = (...parts: number[]) => parts.map((part) => fixed(part).padStart(5)).join(' ');
const written = ({ x, y, z, w }: Quat) => numbers(x, y, z, w);

const NOSE = vec3(0, 0, -1);
const WINGS = [NOSE, vec3(0.65, 0, 0.5), vec3(0, 0, 0.25), vec3(-0.65, 0, 0.5)];
const FIN = [vec3(0, 0, -0.1), vec3(0, 0.45, 0.55), vec3(0, 0, 0.25)];

function drawPlane(pen: Pen, q: Quat, color: string, fill = 0.45): void {
  for (const part of [WINGS, FIN])
    pen.line(
      part.map((corner) => seen(turned(corner, q))),
      color,
      { fill, width: 1.5 },
    );
}

const LETTER = [
  [0, 0],
  [0, 7],
  [4.5, 7],
  [4.5, 5.6],
  [1.4, 5.6],
  [1.4, 4.2],
  [3.6, 4.2],
  [3.6, 2.8],
  [1.4, 2.8],
  [1.4, 0],
].map(([x, y]) => vec3(1.05 + x * 0.09, -0.85 + y * 0.09, 0));

const mirrors = scene({
  title: 'Two mirrors make a quaternion',
  text: 'Reflect in one mirror and then in another, and the letter is the right way round again, turned by twice the angle between them. The cross and dot products of the two normals are the quaternion. Turn both mirrors together: only the angle between them matters.',
  controls: { first: range('Both mirrors', 0, -90, 90, 1, '°'), between: range('Angle between', 50, 0, 180, 1, '°') },
  draw(pen, { first, between }) {
    const [a, b] = [first, first + between].map((angle) => vec3(-sin(angle * DEGREE), cos(angle * DEGREE), 0));
    const reflect = (v: Vec3, normal: Vec3) => addScaled(vec3(), v, normal, -2 * dot(v, normal));
    const { x, y, z } = cross(vec3(), a, b);
    const q = quat(x, y, z, dot(a, b));
    pen.look(0, 0.1, 105);
    for (const [normal, color] of [
      [a, INK.violet],
      [b, INK.teal],
    ] as const)
      pen.line(
        [-1.7, 1.7].map((end) => point(normal.y * end, -normal.x * end)),
        color,
        { dashed: true },
      );
    pen.line(LETTER, INK.text, { fill: 0.3 });
    pen.line(
      LETTER.map((v) => reflect(v, a)),
      INK.violet,
      { fill: 0.2, width: 1 },
    );
    pen.line(
      LETTER.map((v) => reflect(reflect(v, a), b)),
      INK.teal,
      { fill: 1, width: 0 },
    );
    pen.line(
      LETTER.map((v) => turned(v, q)),
      INK.orange,
      { fill: 0.01 },
    );
    pen.legend({ Start: INK.text, 'One mirror': INK.violet, 'Two mirrors': INK.teal, 'Turned by q': INK.orange });
    return { 'q: x y z w': written(q), 'It turns by': `${2 * between}°` };
  },
});

const gimbals = scene({
  title: 'One rotation, four ways',
  text: "Three angles are three rings, each inside the last. A matrix's columns are where the three axes end up. Any rotation is also one turn about one axis. Set pitch to 90°: the yaw and roll rings fall into one plane, and two sliders do the same thing. That is gimbal lock.",
  controls: {
    yaw: range('Yaw', -50, -180, 180, 5, '°'),
    pitch: range('Pitch', 30, -90, 90, 5, '°'),
    roll: range('Roll', 15, -180, 180, 5, '°'),
  },
  draw(pen, { yaw, pitch, roll }) {
    const q = quatFromAngles(quat(), yaw * DEGREE, pitch * DEGREE, roll * DEGREE);
    const ring = (axis: number, frame: Quat, radius: number, color: string) => {
      const start = scale(vec3(), AXES[(axis + 1) % 3], radius);
      const at = (n: number) => turned(start, quatFromAxisAngle(quat(), AXES[axis], (n / 64) * TWO_PI));
      pen.line(
        sequence(65).map((n) => seen(turned(at(n), frame))),
        color,
        { width: 3 },
      );
    };
    pen.look(0, 0.1, 110);
    ring(1, quat(), 1.5, INK.teal);
    ring(0, quatFromAngles(quat(), yaw * DEGREE), 1.35, INK.red);
    ring(2, q, 1.2, INK.violet);
    const vector = rotationVector(vec3(), q);
    const axis = normalize(vec3(), vector);
    pen.line(
      [-1.7, 1.7].map((end) => seen(scale(vec3(), axis, end))),
      INK.text,
      { dashed: true, width: 1 },
    );
    drawPlane(pen, q, INK.orange);
    pen.legend({ Yaw: INK.teal, Pitch: INK.red, Roll: INK.violet, 'The one axis': INK.text });
    const columns = AXES.map((along) => turned(along, q));
    return {
      Matrix: (['x', 'y', 'z'] as const).map((row) => numbers(...columns.map((column) => column[row]))).join('\n'),
      Axis: numbers(axis.x, axis.y, axis.z),
      Angle: `${fixed(length(vector) / DEGREE, 0)}°`,
      q: written(q),
      'Angles from q': anglesOfQuat(q)
        .map((angle) => `${fixed(angle / DEGREE, 0)}°`)
        .join(' '),
    };
  },
});

function slerp(from: Quat, to: Quat, share: number): Quat {
  const way = rotationVector(vec3(), multiplyQuat(quat(), to, invertQuat(quat(), from)));
  return multiplyQuat(quat(), quatFromAxisAngle(quat(), normalize(vec3(), way), length(way) * share), from);
}

const blending = scene({
  title: 'Slerp',
  text: 'To blend two rotations, find the one turn between them and make a share of it. Blending each angle by itself arrives too, by a longer way and at an uneven speed.',
  controls: { share: range('Share of the way', 0.5, 0, 1, 0.01), yaw: range('Yaw at the end', 150, -180, 180, 5, '°') },
  draw(pen, { share, yaw }) {
    const [from, to] = [
      [-70, 35, 0],
      [yaw, 55, 120],
    ];
    const byAngles = (t: number) => {
      const [a, b, c] = from.map((angle, n) => lerp(angle, to[n], t) * DEGREE);
      return quatFromAngles(quat(), a, b, c);
    };
    const ways = { Slerp: (t: number) => slerp(byAngles(0), byAngles(1), t), 'Blended angles': byAngles };
    const figures: Record<string, string> = {};
    for (const [n, [label, way]] of Object.entries(ways).entries()) {
      const color = [INK.orange, INK.violet][n];
      const steps = sequence(41).map((step) => way(step / 40));
      pen.look(n ? -1.4 : 1.4, 0.1, 135);
      pen.circle(point(0, 0), 1, INK.faint, { width: 1 });
      for (const end of [0, 1]) drawPlane(pen, way(end), INK.faint, 0.2);
      for (const step of steps) pen.dot(seen(turned(NOSE, step)), color, 2);
      drawPlane(pen, way(share), color);
      const turn = (q: Quat, at: number) =>
        length(rotationVector(vec3(), multiplyQuat(quat(), q, invertQuat(quat(), steps[at]))));
      figures[`${label}, so far`] =
        `${fixed(steps.slice(1, Math.round(share * 40) + 1).reduce((sum, q, at) => sum + turn(q, at), 0) / DEGREE, 0)}°`;
    }
    pen.legend({ Slerp: INK.orange, 'Blended angles': INK.violet });
    return figures;
  },
});

const belt = scene({
  title: 'The 720° belt',
  text: 'A belt remembers how its buckle was turned. After 360° the buckle looks as it did, but q has changed sign, and looping the belt round only works if the buckle turns too. After 720° q is back, and the twist comes out while the buckle keeps facing the same way.',
  controls: { twist: range('Twist', 720, 0, 720, 10, '°'), loop: range('Loop it round', 0, 0, 1, 0.01) },
  draw(pen, { twist, loop }) {
    // Two half twists, one after the other. The second one's axis swings round until it undoes the first.
    const axis = vec3(cos(loop * Math.PI), sin(loop * Math.PI), 0);
    const half = (about: Vec3, share: number) => quatFromAxisAngle(quat(), about, (twist * DEGREE * share) / 2);
    const frameAt = (share: number) => multiplyQuat(quat(), half(axis, share), half(AXES[0], share));
    const middle = vec3(-2.4, 0, 0);
    const edges = (q: Quat, width: number) =>
      [-width, width].map((side) => add(vec3(), middle, turned(vec3(0, side, 0), q)));
    const strips = sequence(160).map((n) => {
      const near = edges(frameAt(n / 160), 0.3);
      const q = frameAt((n + 1) / 160);
      addScaled(middle, middle, turned(AXES[0], q), 0.03);
      return { corners: [...near, ...edges(q, 0.3).reverse()].map(seen), isFront: seen(turned(AXES[2], q)).z > 0 };
    });
    const end = frameAt(1);
    const buckle = edges(end, 0.42);
    const far = buckle.toReversed().map((corner) => addScaled(vec3(), corner, turned(AXES[0], end), 0.4));
    const outline = [...buckle, ...far].map(seen);
    pen.fit([...strips.flatMap(({ corners }) => corners), ...outline], 125);
    for (const { corners, isFront } of strips.sort((a, b) => a.corners[0].z - b.corners[0].z))
      pen.line(corners, isFront ? INK.orange : INK.teal, { fill: 1, width: 1 });
    pen.line(outline, INK.text, { fill: 0.15, width: 4 });
    pen.legend({ Front: INK.orange, Back: INK.teal, Buckle: INK.text });
    return { "Buckle's q": written(end) };
  },
});

export const lab: Lab = {
  uses: 'rotate, multiplyQuat, quatFromAngles, rotationVector',
  scenes: [mirrors, gimbals, blending, belt],
  quiz: [
    {
      text: 'Two mirrors meet at 30°. How far does reflecting in both turn a thing?',
      answers: ['15°', '30°', '60°'],
      right: 2,
      why: 'The turn is twice the angle between them, which is why a quaternion holds the sine and cosine of half its angle.',
    },
    {
      text: 'What is lost at a pitch of 90°?',
      answers: [
        'Some rotations cannot be written',
        'Yaw and roll turn about the same axis',
        'The quaternion stops having length 1',
      ],
      right: 1,
      why: 'Every rotation still has angles. But there, two of the three do one job, so a small turn about the missing axis needs a large jump in them.',
    },
    {
      text: 'What rotation is −q?',
      answers: ['The same as q', 'The opposite of q', 'Half a turn from q'],
      right: 0,
      why: 'q is applied on both sides of a point, so the signs cancel. Negate one end of a blend when their dot product is negative, or it goes the long way.',
    },
  ],
};
