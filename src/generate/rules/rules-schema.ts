import * as z from 'zod';
import { versionSchema } from '../../core/schema.ts';

export const LONGEST_SIDE = 1024;

/** The forms that a player can be in. From the side, `floor` is open air. */
export const OPEN_FORMS = ['floor', 'door', 'water', 'bridge', 'road', 'ladder'] as const;
const SOLID_FORMS = ['wall', 'pillar', 'pit', 'lava'] as const;

const name = z.string().min(1).max(100);
const count = z.int().min(0).max(1_000_000);
const side = z.int().min(1).max(LONGEST_SIDE);
const path = z.string().min(1).max(1000);
/** A picture in characters, one line to a row. */
const drawing = z.string().min(1).max(1_100_000);
const socket = z.string().max(100).default('');

const tileSchema = z.strictObject({
  char: z.string().length(1).optional().describe('What stands for it in drawings.'),
  form: z
    .enum([...OPEN_FORMS, ...SOLID_FORMS])
    .optional()
    .describe('What it is in 3D: floor, unless it is not walkable.'),
  walkable: z.boolean().optional().describe('By default, what its form says.'),
  weight: z
    .number()
    .min(0)
    .max(1e9)
    .default(1)
    .describe('Multiplies how often it occurs. With "like", it is the odds against that tile.'),
  like: name
    .optional()
    .describe('It may take the place of that tile, or with "walkable" of any plain floor, once the layout is done.'),
  marker: name.optional().describe('The kind of marker that stands on it.'),
  paint: z
    .record(name, z.number().min(-1).max(1))
    .default({})
    .describe('By paint layer: 1 is drawn to it, and -1 shuns it.'),
  min: count.optional(),
  max: count.optional(),
  sides: z
    .strictObject({ left: socket, right: socket, up: socket, down: socket, top: socket, bottom: socket })
    .optional()
    .describe('Tiles fit where their facing sides are the same text.'),
  color: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'Expected a colour such as "#e8743b", in quotes.')
    .optional(),
  material: name.optional().describe('A built-in material, for 3D.'),
  model: path.optional().describe('A .glb file that stands in its cells in 3D.'),
  turn: z.number().min(-360).max(360).optional().describe('Degrees that its model is turned to the left.'),
});

export type TileFile = z.input<typeof tileSchema>;

/** A tile once read. */
export interface TileType extends Omit<z.output<typeof tileSchema>, 'form' | 'walkable'> {
  name: string;
  form: (typeof OPEN_FORMS | typeof SOLID_FORMS)[number];
  walkable: boolean;
  /** From a designer's tileset: its id in each layer. */
  ids?: readonly number[];
  /** Other names, which it may share with other tiles. A tile that is `like` several has one type for each. */
  aliases?: readonly string[];
}

export function toTileType(name: string, tile: TileFile): TileType {
  const checked = tileSchema.parse(tile);
  const form = checked.form ?? (checked.walkable === false ? 'wall' : 'floor');
  return { ...checked, name, form, walkable: checked.walkable ?? OPEN_FORMS.some((open) => open === form) };
}

const paintSchema = z.strictObject({
  gain: z.number().min(1).max(1e6).default(81).describe('The odds of a tile in full paint, against none.'),
  importance: z.number().min(0).max(1).default(1).describe('How much sooner its cells are decided.'),
  image: path.optional().describe('A greyscale PNG, white strongest, stretched over the level.'),
  rows: drawing.optional().describe('The same in digits from 0 to 9. A dot is 0.'),
});

const movesSchema = z.strictObject({
  jump: z.int().min(0).max(8).default(1).describe('Cells that a player can jump up.'),
  gap: z.int().min(0).max(8).default(1).describe('Cells that a player can jump across.'),
  fall: z.int().min(0).max(LONGEST_SIDE).default(8).describe('Cells that a player may drop.'),
});

export type Moves = z.output<typeof movesSchema>;

function generator<const Name extends string, Shape extends z.ZodRawShape>(kind: Name, shape: Shape) {
  return z.strictObject({
    $schema: z.string().optional(),
    version: versionSchema,
    generator: z.enum([kind]),
    name: name.optional(),
    view: z.enum(['top', 'side']).default('top'),
    cell: z.number().min(0.5).max(100).default(2).describe('Metres across a cell.'),
    moves: movesSchema.prefault({}).describe('For a view from the side.'),
    tiles: z.record(name, tileSchema).default({}),
    paint: z.record(name, paintSchema).default({}),
    pins: z
      .array(z.strictObject({ at: z.tuple([count, count]), tile: name }))
      .max(100_000)
      .default([]),
    story: z.array(z.string().max(1000)).max(100).default([]).describe('Told in this order, along the way.'),
    length: z
      .strictObject({ min: count.optional(), max: count.optional() })
      .default({})
      .describe('Steps on the shortest way from the entry to the exit.'),
    attempts: z.int().min(1).max(100_000).default(60).describe('Candidates to try before giving up.'),
    ...shape,
  });
}

const wfcSchema = generator('wfc', {
  size: z.array(side).min(2).max(3).default([48, 48]).describe('Width and height, and for tiles with sides, floors.'),
  sample: drawing.optional().describe('An example to learn from.'),
  from: path
    .optional()
    .describe('Or a file to learn from: a PNG, a tileset XML, a Tiled map or tileset, or an LDtk project.'),
  subset: name.optional().describe('The subset, Wang set or level of that file.'),
  n: z.int().min(1).max(8).optional().describe('The side of a pattern. With 1, only which tiles touch is learnt.'),
  symmetry: z.int().min(1).max(8).optional(),
  periodicInput: z.boolean().optional(),
  periodic: z.boolean().default(false),
  border: name.optional().describe('The tile along the edges.'),
  connected: z.boolean().default(true).describe('All walkable cells are joined.'),
  floorShare: z.number().min(0).max(1).default(0).describe('The least share of cells that are walkable.'),
  places: z
    .record(name, z.strictObject({ rows: drawing, paint: name.optional() }))
    .default({})
    .describe('Set pieces, each placed once, by its paint. A ? is any tile.'),
});

const opening = z.enum(['left', 'right', 'up', 'down']);

const roomsSchema = generator('rooms', {
  grid: z.tuple([side, side]).default([4, 4]).describe('Rooms across and down.'),
  rooms: z
    .record(
      name,
      z.strictObject({ open: z.array(opening).default([]), weight: z.number().positive().default(1), rows: drawing }),
    )
    .describe('All of one size. A ? is wall or floor, by chance.'),
});

const sectionsSchema = generator('sections', {
  size: z.tuple([side, side]).default([96, 96]).describe('The most that it may take up.'),
  sections: z
    .record(name, z.strictObject({ role: name, rows: drawing }))
    .describe('Door tiles along the edges are where they may join.'),
  graph: z
    .record(
      name,
      z.strictObject({
        role: name,
        from: name.optional().describe('The node that it opens off. The first has none.'),
        lock: name.optional().describe('The door into it is locked.'),
        key: name.optional().describe('It holds the key of that lock. By default a key lies as deep as it can.'),
      }),
    )
    .describe('A tree of nodes.'),
});

const trackSchema = generator('track', {
  size: z.tuple([side, side]).default([63, 49]),
  road: z.int().min(1).max(32).default(3).describe('Cells across the road.'),
  verge: z.int().min(1).max(32).default(2).describe('Cells on each side of it.'),
  winding: z.number().min(0).max(1).default(0.6).describe('The share of the ground that the track tries to cover.'),
  checkpoints: z.int().min(2).max(100).default(5),
});

export const rulesSchema = z.discriminatedUnion('generator', [wfcSchema, roomsSchema, sectionsSchema, trackSchema]);

/** Rules as a file writes them. */
export type RulesFile = z.input<typeof rulesSchema>;
type Checked = z.output<typeof rulesSchema>;
export type RulesDefinition<Kind extends Checked['generator'] = Checked['generator']> = Checked & { generator: Kind };

/** For editors that check YAML as it is typed. */
export function rulesJsonSchema(): object {
  return { title: 'Propyard level rules', ...z.toJSONSchema(rulesSchema, { io: 'input' }) };
}
