// Tiled's JSON format is the one shape that every map takes here: XML and LDtk are converted to it.
import * as z from 'zod';

const whole = z.int().min(0);
const pixels = z.int().min(1).max(8192);
const gid = z.int().min(0).max(0xffffffff);
const text = z.string().optional();

/** Of one part. A group's and a template's are copied to all that is in it, or made from it. */
export const MOST_PROPERTIES = 256;
const propertySchema = z.looseObject({ name: z.string(), type: text, value: z.unknown().optional() });

/** What any part of a file may carry. Tiled 1.9 wrote `class` where other versions write `type`. */
const described = {
  name: text,
  type: text,
  class: text,
  // Before 1.2, JSON had an object of values.
  properties: z
    .preprocess(
      (given) =>
        given && !Array.isArray(given) ? Object.entries(given).map(([name, value]) => ({ name, value })) : given,
      z.array(propertySchema).max(MOST_PROPERTIES),
    )
    .optional(),
};

const points = z.array(z.looseObject({ x: z.number(), y: z.number() })).optional();
const measure = z.number().optional();

const objectSchema = z.looseObject({
  ...described,
  x: measure,
  y: measure,
  width: measure,
  height: measure,
  rotation: measure,
  gid: gid.optional(),
  template: text,
  ellipse: z.boolean().optional(),
  polygon: points,
  polyline: points,
  text: z.looseObject({ text }).optional(),
});

const odds = z.number().min(0).max(1e6).optional();
const colors = z.array(z.looseObject({ ...described, color: text, probability: odds })).optional();
const flag = z.boolean().optional();
const picture = { image: text, imagewidth: measure, imageheight: measure, transparentcolor: text };

const wangSetSchema = z.looseObject({
  ...described,
  colors,
  edgecolors: colors,
  cornercolors: colors,
  wangtiles: z
    .array(z.looseObject({ tileid: whole, wangid: z.array(whole).length(8), hflip: flag, vflip: flag, dflip: flag }))
    .default([]),
});

const tileSchema = z.looseObject({
  ...described,
  ...picture,
  id: whole,
  x: whole.optional(),
  y: whole.optional(),
  width: whole.optional(),
  height: whole.optional(),
  probability: odds,
  terrain: z.array(z.int().min(-1)).length(4).optional(),
  objectgroup: z.looseObject({ objects: z.array(objectSchema).default([]) }).optional(),
});

export const tilesetSchema = z.looseObject({
  ...described,
  ...picture,
  tilewidth: whole.max(8192),
  tileheight: whole.max(8192),
  tilecount: whole.optional(),
  columns: whole.optional(),
  margin: whole.default(0),
  spacing: whole.default(0),
  objectalignment: text,
  tileoffset: z.looseObject({ x: z.int().default(0), y: z.int().default(0) }).optional(),
  transformations: z.looseObject({ hflip: flag, vflip: flag, rotate: flag, preferuntransformed: flag }).optional(),
  tiles: z.array(tileSchema).default([]),
  terrains: colors,
  wangsets: z.array(wangSetSchema).default([]),
});

const chunkSchema = z.looseObject({ x: z.int(), y: z.int(), width: whole, height: whole, data: z.unknown() });

/** How a layer is shown. */
export const lookSchema = z.object({
  class: text,
  properties: described.properties,
  visible: z.boolean().default(true),
  opacity: z.number().min(0).max(1).default(1),
  offsetx: measure,
  offsety: measure,
  parallaxx: measure,
  parallaxy: measure,
  tintcolor: text,
});

export const layerSchema = z.looseObject({
  ...described,
  ...lookSchema.shape,
  width: whole.optional(),
  height: whole.optional(),
  encoding: text,
  compression: text,
  data: z.unknown().optional(),
  chunks: z.array(chunkSchema).optional(),
  objects: z.array(objectSchema).default([]),
  layers: z.array(z.unknown()).default([]),
});

export const gridSchema = z.object({
  orientation: z.enum(['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique']).default('orthogonal'),
  renderorder: text,
  tilewidth: pixels,
  tileheight: pixels,
  hexsidelength: whole.max(8192).optional(),
  staggeraxis: z.enum(['x', 'y']).optional(),
  staggerindex: z.enum(['odd', 'even']).optional(),
  backgroundcolor: text,
});

export const mapSchema = z.looseObject({
  ...described,
  ...gridSchema.shape,
  width: whole,
  height: whole,
  layers: z.array(z.unknown()),
  tilesets: z.array(z.looseObject({ firstgid: gid.min(1), source: text })).default([]),
});

export const templateSchema = z.looseObject({
  object: objectSchema,
  tileset: z.looseObject({ firstgid: gid, source: z.string() }).optional(),
});

export type Property = z.output<typeof propertySchema>;
export type Described = z.output<z.ZodObject<typeof described>>;
export type TiledObject = z.output<typeof objectSchema>;
export type Tileset = z.output<typeof tilesetSchema>;
export type TiledTile = z.output<typeof tileSchema>;
export type WangSet = z.output<typeof wangSetSchema>;
export type LayerLook = z.output<typeof lookSchema>;
export type MapGrid = z.output<typeof gridSchema>;
