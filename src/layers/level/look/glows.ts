import { around } from '../../../assets/kit.ts';
import { MeshBuilder } from '../../../assets/mesh-builder.ts';
import { paintTexture } from '../../../assets/paint.ts';
import type { Material, Mesh } from '../../../assets/surface.ts';
import type { Triple } from '../../../core/vec3.ts';
import { CORNERS } from './faces.ts';
import { beam, flame } from './painters.ts';

const FRAMES = 12;
const ADDED = { shading: 'unlit', blend: 'additive', doubleSided: true } as const;

let fire: Material | undefined;

function paintFire(): Material {
  const frames = Array.from({ length: FRAMES }, (_, n) => ({
    ...paintTexture(48, flame(n / FRAMES)),
    clampU: true,
    clampV: true,
  }));
  return {
    name: 'flame',
    ...ADDED,
    color: [1.1, 0.85, 0.7],
    texture: { ...frames[0], animation: { frames, rate: 16 } },
  };
}

/** Flames that stand on these points, each three crossed sheets. */
export function flameMesh(feet: readonly Triple[], height: number): Mesh {
  const builder = new MeshBuilder();
  for (const at of feet) {
    builder.place(at);
    for (const { x, y } of around(3))
      builder.fan(
        CORNERS.map(([u, v]) =>
          builder.vertex(
            [(u - 0.5) * x * height * 0.6, (1 - v) * height, (u - 0.5) * y * height * 0.6],
            [y, 0, -x],
            u,
            v,
          ),
        ),
      );
  }
  fire ??= paintFire();
  return builder.build(fire);
}

/** A column of light that fades with height. */
export function beamMesh(radius: number, height: number): Mesh {
  const builder = new MeshBuilder();
  const ring = around(20);
  for (const n of ring.keys()) {
    builder.fan(
      CORNERS.map(([u, v]) => {
        const { x, y } = ring[(n + u) % ring.length];
        return builder.vertex([x * radius, (1 - v) * height, y * radius], [x, 0, y], (n + u) / ring.length, v);
      }),
    );
  }
  const mapping = { matrix: [1, 0, 0, 0, 1, 0], scroll: [0.06, 0] } as const;
  return builder.build({
    name: 'beam',
    ...ADDED,
    color: [0.06, 0.34, 0.6],
    texture: { ...paintTexture(64, beam), clampV: true },
    mapping,
  });
}
