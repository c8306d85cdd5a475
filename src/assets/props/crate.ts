import { rgbFromHex } from '../../core/color.ts';
import { HALF_PI } from '../../core/math.ts';
import { multiplyQuat, quat, quatFromAngles, rotate } from '../../core/quat.ts';
import { type Triple, toTriple, vec3 } from '../../core/vec3.ts';
import { builtInMaterial } from '../built-in-materials.ts';
import { finishMaterial } from '../finishes.ts';
import { MeshBuilder } from '../mesh-builder.ts';
import type { Model } from '../model.ts';
import { smoothstep } from '../noise.ts';
import { type Painter, paintTexture } from '../paint.ts';
import { PAINTERS } from '../painters.ts';
import { PALETTE } from '../palette.ts';
import { addBox } from '../shapes.ts';
import type { Mesh } from '../surface.ts';

const CRATE_HALF = 0.4;
const BEAM = 0.095;
const BRACKET = 0.125;
/** How far the frame lies below the brackets, and the boards below the frame. */
const FRAME_INSET = 0.005;
const BOARD_INSET = 0.04;

/** Five boards, darker where the frame shades them. */
const paintBoards: Painter = (texel, u, v) => {
  PAINTERS.timber(texel, u * 0.5, v * 0.5);
  const gap = 1 - smoothstep(0.01, 0.05, Math.abs(v * 5 - Math.round(v * 5)));
  const open = smoothstep(0.07, 0.2, Math.min(u, v, 1 - u, 1 - v));
  texel.shade(((Math.floor(v * 5) * 3) % 5) * 0.02 - 0.08 - gap * 0.45 - (1 - open) * 0.28);
  texel.alpha -= gap * 0.4;
};

function crateMeshes(): Mesh[] {
  const [boards, frame, brackets] = [new MeshBuilder(), new MeshBuilder(), new MeshBuilder()];
  const inner = CRATE_HALF - BOARD_INSET;
  const sides = [0, 1, 2, 3].map((n) => quatFromAngles(quat(), n * HALF_PI));
  for (const side of [...sides, quatFromAngles(quat(), 0, HALF_PI), quatFromAngles(quat(), 0, -HALF_PI)]) {
    boards.place([0, 0, 0], side);
    const corners = [0, 1, 3, 2].map((n) => [n & 1, n >> 1]);
    boards.fan(
      corners.map(([u, v]) => boards.vertex([(u * 2 - 1) * inner, (v * 2 - 1) * inner, inner], [0, 0, 1], u, v)),
    );
  }
  frame.color = [1.2, 1.2, 1.15];
  for (const side of sides) {
    const slant = multiplyQuat(quat(), side, quatFromAngles(quat(), 0, 0, HALF_PI / 2));
    frame.place(toTriple(rotate(vec3(), vec3(0, 0, inner + 0.011), side)), slant);
    addBox(frame, [0.88, BEAM * 0.9, 0.022], { repeat: 1.2 });
  }
  const edge = CRATE_HALF - FRAME_INSET - BEAM / 2;
  for (let axis = 0; axis < 3; axis++) {
    const turned = (values: Triple): Triple => [values[axis], values[(axis + 1) % 3], values[(axis + 2) % 3]];
    for (let n = 0; n < 4; n++) {
      frame.place(turned([0, n & 1 ? edge : -edge, n & 2 ? edge : -edge]));
      addBox(frame, turned([2 * edge, BEAM, BEAM]), { repeat: 1.2 });
    }
  }
  const corner = CRATE_HALF - BRACKET / 2;
  for (let n = 0; n < 8; n++) {
    brackets.place([n & 1 ? corner : -corner, n & 2 ? corner : -corner, n & 4 ? corner : -corner]);
    addBox(brackets, [BRACKET, BRACKET, BRACKET], { bevel: 0.008 });
  }
  return [
    boards.build(builtInMaterial('timber', paintTexture(256, paintBoards))),
    frame.build(finishMaterial('timber')),
    brackets.build({
      name: 'metal',
      shading: 'lit',
      color: rgbFromHex(PALETTE.slate),
      roughness: 0.45,
      metalness: 0.3,
    }),
  ];
}

export const CRATE: Model = {
  size: vec3(2 * CRATE_HALF, 2 * CRATE_HALF, 2 * CRATE_HALF),
  shapes: [{ type: 'box', center: vec3(), half: vec3(CRATE_HALF, CRATE_HALF, CRATE_HALF) }],
  material: 'wood',
  meshes: crateMeshes,
  listing: { label: 'Crate', category: 'Building', tags: ['box', 'cube', 'wood'] },
};
