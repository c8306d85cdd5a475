import { clamp, cos, DEGREE, lerp, sin } from '../../../core/math.ts';
import { addScaled, vec3 } from '../../../core/vec3.ts';
import { box, type CompiledShape, compileShape, smoothUnion, sphere, union } from '../../../sdf/index.ts';
import { fixed, type Lab, range, scene } from '../lab.ts';
import { INK, type Pen } from '../pen.ts';

/** The slice at z = 0, with a contour every 20 cm. */
function drawField(pen: Pen, shape: CompiledShape): void {
  pen.shade((x, y) => {
    const distance = shape.distance(x, y, 0);
    const band = 0.88 + 0.12 * Math.cos(distance * 10 * Math.PI);
    const edge = clamp(1.5 - Math.abs(distance) * 70, 0, 1);
    return (distance < 0 ? [225, 140, 40] : [30, 42, 60]).map((channel) => lerp(channel * band, 245, edge));
  });
}

const blending = scene({
  title: 'Smooth union',
  text: 'A field gives the distance to the nearest surface, and is negative inside. The lesser of two fields is their union. A smooth union takes up to k ÷ 4 more away where the two are within k of each other, so shapes reach out before they touch.',
  controls: { k: range('Seam, k', 0.9, 0, 2, 0.05, ' m'), gap: range('Gap', 0.3, -1, 1.5, 0.05, ' m') },
  draw(pen, { k, gap }) {
    const shape = compileShape(
      smoothUnion(k, sphere(0.9).translate(-0.9 - gap / 2, 0, 0), box([1.4, 1.4, 1.4]).translate(0.7 + gap / 2, 0, 0)),
    );
    pen.look(0, 0, 130);
    drawField(pen, shape);
    const middle = shape.distance(0, 0, 0);
    pen.dot(vec3(), INK.teal);
    return {
      'Midway, plain union': `${fixed(gap / 2, 3)} m`,
      'Midway, smooth': `${fixed(middle, 3)} m`,
      They: middle <= 0 ? 'are joined' : 'are apart',
    };
  },
});

const SCENE = compileShape(
  union(
    box([30, 2, 4]).translate(0, -1, 0),
    sphere(0.8).translate(3.2, 2.45, 0),
    smoothUnion(0.5, box([1, 1.6, 4]).translate(7.4, 0.8, 0), sphere(0.7).translate(7.4, 2.1, 0)),
  ),
);
const EYE = vec3(0, 1, 0);
const [TOLERANCE, FAR] = [0.001, 12];

const tracing = scene({
  title: 'Sphere tracing',
  text: 'Nothing is nearer than the field says, so a ray can safely step that far. Each circle is one step. They are long in the open, and short beside a surface: aim just past the ball, or low along the floor, and the steps run out.',
  controls: { angle: range('Aim', 9, -20, 40, 0.25, '°'), most: range('Most steps', 24, 1, 128, 1) },
  draw(pen, { angle, most }) {
    const direction = vec3(cos(angle * DEGREE), sin(angle * DEGREE), 0);
    pen.look(3.7, 1.7, 78);
    drawField(pen, SCENE);
    let [gone, steps, result] = [0, 0, 'out of steps'];
    while (steps < most && result === 'out of steps') {
      const at = addScaled(vec3(), EYE, direction, gone);
      const free = SCENE.distance(at.x, at.y, 0);
      pen.circle(at, Math.max(free, 0), INK.teal, { fill: 0.06, width: 1 });
      pen.dot(at, INK.text, 2.5);
      [gone, steps] = [gone + free, steps + 1];
      if (free < TOLERANCE) result = 'hit';
      else if (gone > FAR) result = 'miss';
    }
    pen.line([EYE, addScaled(vec3(), EYE, direction, gone)], INK.text, { width: 1 });
    const hit = SCENE.castRay(EYE, direction, { maxDistance: FAR, maxSteps: 1000 });
    return {
      Steps: String(steps),
      Result: result,
      Gone: `${fixed(gone)} m`,
      'castRay, 1,000 steps': hit ? `${fixed(hit.distance)} m` : 'miss',
    };
  },
});

export const lab: Lab = {
  uses: 'smoothUnion, compileShape, castRay',
  scenes: [blending, tracing],
  quiz: [
    {
      text: 'a and b are fields. What is max(a, −b)?',
      answers: ['Where they overlap', 'a, with b cut out', 'Their union'],
      right: 1,
      why: 'Negating b swaps its inside and outside, and max keeps only what is inside both.',
    },
    {
      text: 'Which rays take the most steps?',
      answers: ['Those that meet a surface head on', 'Those that go to the sky', 'Those that graze a surface'],
      right: 2,
      why: 'A step is only as long as the nearest surface is near, even one that the ray never meets.',
    },
    {
      text: 'A warp makes a field say twice the true distance. What happens?',
      answers: ['Rays step through surfaces', 'Rays take more steps', 'The shape doubles in size'],
      right: 0,
      why: "Too little is only slow, but too much is unsafe. The engine divides each step by the field's greatest slope.",
    },
  ],
};
