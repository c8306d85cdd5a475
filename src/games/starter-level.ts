import type { Triple } from '../core/vec3.ts';

// The arena that `propyard new` writes out as a .glb: a courtyard, the same from each of its four sides.

type Box = { min: Triple; max: Triple; material: string; color?: string };

const turn = ([x, y, z]: Triple, quarters: number): Triple =>
  quarters === 0 ? [x, y, z] : turn([z, y, -x], quarters - 1);
const QUARTERS = [0, 1, 2, 3];
const COLORS = ['#e8743b', '#2fb5ad', '#f2c14e', '#7a8cf0'];

function around<Item extends Box>(make: (quarter: number) => Item[]): Item[] {
  return QUARTERS.flatMap((n) => make(n).map((box) => ({ ...box, min: turn(box.min, n), max: turn(box.max, n) })));
}

export const STARTER_BLOCKS = {
  kind: 'blocks',
  boxes: [
    { min: [-19, -1, -19], max: [19, 0, 19], material: 'grass' },
    { min: [-3, 0, -3], max: [3, 1.6, 3], material: 'stone' },
    ...around((n) => [
      { min: [-2, -0.5, 7], max: [2, 0, 18], material: 'stone' },
      { min: [-19, 0, 18], max: [18, 4, 19], material: 'plaster', color: '#f7ecd9' },
      { min: [-19, 4, 17.8], max: [17.8, 4.3, 19.2], material: 'plaster', color: COLORS[n] },
      { min: [-2, 0, 17.7], max: [2, 3.2, 18], material: 'plaster', color: COLORS[n] },
      { min: [6, 0, 10], max: [12, 2.4, 10.8], material: 'brick' },
      { min: [11.2, 0, 6], max: [12, 1.1, 10], material: 'brick' },
      { min: [2.4, 1.6, 2.4], max: [3, 4.6, 3], material: 'plaster', color: COLORS[n] },
      { min: [-3.2, 4.6, 2.3], max: [2.3, 4.9, 3.2], material: 'wood' },
    ]),
  ],
  stairs: around((n) => [
    { min: [-1.5, 0, 3], max: [1.5, 1.6, 7], material: 'stone', rises: ['-z', '-x', '+z', '+x'][n] },
  ]),
};

/** Empties: a name, a place, a yaw in quarter turns, and custom properties. */
export const STARTER_MARKS: { name: string; at: Triple; quarters: number; extras?: Record<string, unknown> }[] = [
  { name: 'rifle-pickup', at: [0, 2.3, 0], quarters: 0, extras: { item: 'rifle', respawn: 20 } },
  ...QUARTERS.flatMap((n) => {
    const mark = (name: string, at: Triple, extras?: Record<string, unknown>) => ({
      name: `${name}.00${n + 1}`,
      at: turn(at, n),
      quarters: n,
      extras,
    });
    const coin = { item: 'coin', amount: 1, respawn: 12 };
    return [
      mark('spawn', [0, 0.05, 15]),
      mark('inner coin-pickup', [8, 0.7, 7], coin),
      mark('outer coin-pickup', [15, 0.7, 15], coin),
      mark('side coin-pickup', [-7, 0.7, 14], coin),
      mark('health-pickup', [9, 0.6, 13], { item: 'health', respawn: 25 }),
      mark('crate-prop', [-5, 0.6, 9], { model: 'crate' }),
      mark('barrel-prop', [5, 0.6, 16], { model: 'barrel' }),
    ];
  }),
];
