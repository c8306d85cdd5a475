import { dot, fromTriple, readVec3, type Triple, toTriple, vec3 } from '../../core/vec3.ts';
import { BOTH_SIDES, Kit } from '../kit.ts';
import type { Model, ModelShape } from '../model.ts';
import { box, defineProp, hull } from '../props/define.ts';
import type { Mesh } from '../surface.ts';
import { WEAPON_DESIGNS, type WeaponDesign } from './designs.ts';

export function meshesOf(...builders: (((kit: Kit) => void) | undefined)[]): Mesh[] {
  const kit = new Kit();
  for (const build of builders) build?.(kit);
  return kit.meshes();
}

/** Through the furthest vertex in each of 26 directions. */
function hullAround(meshes: readonly Mesh[]): ModelShape {
  const points = meshes.flatMap(({ positions }) =>
    Array.from({ length: positions.length / 3 }, (_, n) => readVec3(vec3(), positions, 3 * n)),
  );
  const ways = Array.from({ length: 27 }, (_, n) =>
    vec3((n % 3) - 1, (Math.floor(n / 3) % 3) - 1, Math.floor(n / 9) - 1),
  );
  const furthest = ways.map((way) => points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best)));
  return hull([...new Set(furthest)].map(toTriple));
}

/** The weapon as a prop or a pickup, around its own middle. */
function lyingModel({ min, max, body, part }: WeaponDesign): Model {
  const size: Triple = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const centred = (mesh: Mesh): Mesh => ({
    ...mesh,
    positions: mesh.positions.map((value, n) => value - (min[n % 3] + max[n % 3]) / 2),
  });
  const meshes = () => meshesOf(body, part).map(centred);
  let shapes: ModelShape[] | undefined;
  return {
    size: fromTriple(size),
    material: 'metal',
    body: { mass: 3, buoyancy: 0.3 },
    meshes,
    // Made when first spawned, since it takes the meshes.
    get shapes() {
      shapes ??= [hullAround(meshes())];
      return shapes;
    },
  };
}

const ammoBox = defineProp({
  size: [0.42, 0.3, 0.24],
  shapes: [box([0.42, 0.21, 0.24], [0, -0.045, 0]), box([0.28, 0.09, 0.044], [0, 0.105, 0])],
  material: 'metal',
  body: { mass: 6, buoyancy: 0.3 },
  build(kit) {
    kit.use('enamel', 'leaf').rounded([0.4, 0.2, 0.22], 0.02, [0, -0.05, 0]);
    kit.use('enamel', 'slate').rounded([0.42, 0.04, 0.24], 0.015, [0, 0.04, 0]);
    for (const side of BOTH_SIDES) kit.box([0.03, 0.2, 0.232], [side * 0.15, -0.05, 0]);
    kit.use('enamel', 'yellow').box([0.2, 0.06, 0.226], [0, -0.06, 0]);
    for (const x of [-0.12, -0.06, 0, 0.06, 0.12]) {
      kit.use('metal', 'yellow').disc(0.022, 0.05, [x, 0.08, 0]);
      kit.use('metal', 'orange').lathe([0.02, 0.105, 0.014, 0.132, 0, 0.15], [x, 0, 0], { smooth: true, sides: 12 });
    }
  },
});

/** For pickups; the spawn menu offers the weapons themselves. */
export const WEAPON_MODELS: Record<string, Model> = {
  ...Object.fromEntries(Object.entries(WEAPON_DESIGNS).map(([look, design]) => [`weapon-${look}`, lyingModel(design)])),
  'ammo-box': ammoBox,
};
