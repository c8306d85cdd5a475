// The parts of LDtk's format that are read.
import * as z from 'zod';

const pair = z.tuple([z.number(), z.number()]);
const whole = z.int().min(0);
const gridSize = z.int().min(1).max(8192);
const text = z.string().optional();
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const fields = list(z.looseObject({ __identifier: z.string(), __value: z.unknown().optional() }));
const tiles = list(z.looseObject({ px: pair, src: pair, f: z.int().default(0) }));

const layerSchema = z.looseObject({
  __identifier: z.string(),
  __cWid: whole,
  __gridSize: gridSize,
  __opacity: z.number().min(0).max(1).default(1),
  __pxTotalOffsetX: z.number().default(0),
  __pxTotalOffsetY: z.number().default(0),
  __tilesetDefUid: z.int().optional(),
  layerDefUid: z.int().optional(),
  visible: z.boolean().default(true),
  intGridCsv: list(whole),
  // Before 1.0. Its values start at 0.
  intGrid: list(z.looseObject({ coordId: whole, v: whole })),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: list(
    z.looseObject({
      __identifier: z.string(),
      __pivot: pair.default([0, 0]),
      __tags: list(z.string()),
      px: pair,
      width: z.number().default(0),
      height: z.number().default(0),
      fieldInstances: fields,
    }),
  ),
});

export const levelSchema = z.looseObject({
  identifier: z.string(),
  pxWid: whole,
  pxHei: whole,
  externalRelPath: text,
  fieldInstances: fields,
  layerInstances: z.array(layerSchema).optional(),
});

const levels = list(z.looseObject({ identifier: z.string() }));

export const projectSchema = z.looseObject({
  defs: z.looseObject({
    layers: list(
      z.looseObject({
        uid: z.int(),
        identifier: z.string(),
        intGridValues: list(z.looseObject({ value: whole.optional(), identifier: text, color: text })),
      }),
    ),
    tilesets: list(
      z.looseObject({
        uid: z.int(),
        identifier: z.string(),
        relPath: text,
        pxWid: whole.max(65_536),
        pxHei: whole.max(65_536),
        tileGridSize: gridSize,
        spacing: whole.default(0),
        padding: whole.default(0),
        enumTags: list(z.looseObject({ enumValueId: z.string(), tileIds: list(whole) })),
        customData: list(z.looseObject({ tileId: whole, data: z.string() })),
      }),
    ),
  }),
  levels,
  worlds: list(z.looseObject({ identifier: z.string().default(''), levels })),
});

export type LdtkLevel = z.output<typeof levelSchema>;
export type LdtkLayer = z.output<typeof layerSchema>;
export type LdtkDefinitions = z.output<typeof projectSchema>['defs'];
