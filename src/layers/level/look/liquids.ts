import { MeshBuilder } from '../../../assets/mesh-builder.ts';
import { paintTexture } from '../../../assets/paint.ts';
import { PALETTE } from '../../../assets/palette.ts';
import type { Mesh } from '../../../assets/surface.ts';
import { rgbFromHex } from '../../../core/color.ts';
import type { Triple } from '../../../core/vec3.ts';
import { Fill, type Space } from '../space.ts';
import { CORNERS, dot3, FACINGS, type Face, faceOf, pointOn } from './faces.ts';
import { lava } from './painters.ts';

/** Metres from the brink down to the surface. */
const FREEBOARD = 0.1;

export function addFace(builder: MeshBuilder, face: Face, repeat: number): void {
  const { normal, u, v } = face.facing;
  const points = CORNERS.map(([across, down]) => pointOn(face, across, down));
  builder.fan(points.map((point) => builder.vertex(point, normal, dot3(point, u) / repeat, dot3(point, v) / repeat)));
}

/** Water and lava, wherever they meet the air. */
export function meshLiquids({ edges, strides, fills }: Space): Mesh[] {
  const [water, molten] = [new MeshBuilder(), new MeshBuilder()];
  fills.forEach((fill, box) => {
    if (fill !== Fill.Water && fill !== Fill.Lava) return;
    const slices = strides.map((stride, axis) => Math.floor(box / stride) % (edges[axis].length - 1));
    const corner = (step: number, drop = 0): Triple => [
      edges[0][slices[0] + step],
      edges[1][slices[1] + step] - drop,
      edges[2][slices[2] + step],
    ];
    const top = corner(1, fills[box + strides[1]] === fill ? 0 : FREEBOARD);
    for (const facing of FACINGS) {
      const beyond = fills[box + dot3(facing.normal, strides)];
      if (beyond !== fill && beyond < Fill.Hidden)
        addFace(fill === Fill.Water ? water : molten, faceOf(facing, corner(0), top), 5);
    }
  });
  const mapping = { matrix: [1, 0, 0, 0, 1, 0], scroll: [0.012, 0.007] } as const;
  return [
    ...(water.isEmpty ? [] : [water.build({ name: 'water', shading: 'water', color: rgbFromHex(PALETTE.water) })]),
    ...(molten.isEmpty
      ? []
      : [
          molten.build({
            name: 'lava',
            shading: 'unlit',
            color: [2.4, 1.8, 1.4],
            texture: paintTexture(256, lava),
            mapping,
          }),
        ]),
  ];
}
