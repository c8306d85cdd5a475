import type { Triple } from '../../core/vec3.ts';
import { BOTH_SIDES, Kit } from '../kit.ts';
import type { Model } from '../model.ts';
import { defineProp } from '../props/define.ts';
import type { Mesh } from '../surface.ts';
import { WEAPON_DESIGNS, type WeaponDesign } from './designs.ts';

export function meshesOf(...builders: (((kit: Kit) => void) | undefined)[]): Mesh[] {
  const kit = new Kit();
  for (const build of builders) build?.(kit);
  return kit.meshes();
}

/** The weapon as a prop or a pickup, around its own middle. */
function lyingModel({ min, max, body, part }: WeaponDesign): Model {
  const size: Triple = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const centred = (mesh: Mesh): Mesh => ({
    ...mesh,
    positions: mesh.positions.map((value, n) => value - (min[n % 3] + max[n % 3]) / 2),
  });
  return {
    ...defineProp({ size, material: 'metal', body: { mass: 3, buoyancy: 0.3 }, build() {} }),
    meshes: () => meshesOf(body, part).map(centred),
  };
}

const ammoBox = defineProp({
  size: [0.42, 0.3, 0.24],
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
