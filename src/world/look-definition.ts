import * as z from 'zod';
import { ZONES } from '../assets/avatar/hitboxes.ts';
import { AVATAR_CLIPS, VIEWMODEL_CLIPS } from '../assets/puppet/names.ts';
import { vectorSchema } from '../core/schema.ts';

const MOST_OF_A_KIND = 256;

const path = z.string().min(1).max(500);
const volume = z.number().min(0).max(4).default(1);

const clipsOf = <Role extends string>(roles: Record<Role, unknown>) =>
  z.partialRecord(z.enum(Object.keys(roles) as [Role]), z.union([z.string().min(1), z.literal(false)])).default({});

const named = <Item extends z.ZodType>(item: Item) =>
  z
    .record(z.string().regex(/^[\w/-]{1,80}$/, 'A name is letters, digits, _, - and /.'), item)
    .refine((all) => Object.keys(all).length <= MOST_OF_A_KIND, `Give at most ${MOST_OF_A_KIND}.`)
    .default({});

const avatarSchema = z.strictObject({
  file: path,
  clips: clipsOf(AVATAR_CLIPS),
  zones: z.record(z.string(), z.enum([...ZONES, 'none'])).default({}),
  hand: z.string().optional(),
  height: z.number().min(0.1).max(20).optional(),
  turn: z.number().min(-360).max(360).default(0),
});

const placing = {
  at: vectorSchema.optional(),
  rotate: vectorSchema.default([0, 0, 0]),
  scale: z.number().min(1e-6).max(1e6).default(1),
};

const viewmodelSchema = z.strictObject({
  file: path,
  clips: clipsOf(VIEWMODEL_CLIPS),
  ...placing,
  held: z.strictObject({ file: path, ...placing }).optional(),
});

const soundSchema = z.strictObject({
  file: z.union([path, z.array(path).min(1).max(16)], { error: 'Expected a path, or a list of up to 16.' }),
  volume,
  pitch: z.number().min(0.1).max(10).default(1),
  range: z.number().positive().max(10_000).optional(),
});

const trackSchema = z.strictObject({ file: path, volume });

/** With each bare path written out as `{ file }`. */
export const lookSchema = z.strictObject({
  avatars: named(avatarSchema),
  viewmodels: named(viewmodelSchema),
  sounds: named(soundSchema),
  music: named(trackSchema),
});

type Written<Schema extends z.ZodType> = string | z.input<Schema>;
type HeldFile = string | NonNullable<z.input<typeof viewmodelSchema>['held']>;

/** A game's own files, by name. Each is a path from the world's folder, or that as `file` beside its settings. */
export interface LookFiles {
  /** `.glb` bodies. Players wear the first until `game.setPlayer` names another. */
  avatars?: Readonly<Record<string, Written<typeof avatarSchema>>>;
  /** `.glb` models, by weapon or tool. */
  viewmodels?: Readonly<Record<string, string | (Omit<z.input<typeof viewmodelSchema>, 'held'> & { held?: HeldFile })>>;
  /** For `game.playSound`. One with the name of a weapon or a built-in sound takes its place. */
  sounds?: Readonly<Record<string, readonly string[] | Written<typeof soundSchema>>>;
  /** Tracks that loop. The first plays unless the HUD's `music` names another. */
  music?: Readonly<Record<string, Written<typeof trackSchema>>>;
}
