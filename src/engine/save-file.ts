import * as z from 'zod';
import { type Document, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, type FileSystem, readAll } from '../core/files.ts';
import { parseJson } from '../core/json.ts';
import { LIMITS } from '../core/limits.ts';
import { FIRST_FAULT, isRecord, sameWord, versionSchema } from '../core/schema.ts';
import { toTriple } from '../core/vec3.ts';
import { stateSchema } from '../sim/save/state-schema.ts';
import type { Simulation } from '../sim/simulation.ts';
import { layerStates, worldOrigins } from '../sim/world-origin.ts';
import type { WorldCatalog } from '../world/catalog.ts';
import { splitModelName } from '../world/model-name.ts';
import type { World } from '../world/world.ts';

const FORMAT = 'propyard-save';
const MOST_NAMED = 8;

const saveSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: versionSchema,
  name: z.string(),
  /** The files that it needs. `path` leads from the save's folder to where one was. */
  files: z.array(
    z.strictObject({
      name: z.string(),
      hash: z.string().regex(/^[0-9a-f]{64}$/),
      size: z.int().min(0),
      path: z.string().optional(),
    }),
  ),
  world: z.record(z.string(), z.unknown()),
  layers: z.record(z.string(), z.unknown()),
  state: stateSchema,
});

export type Save = z.output<typeof saveSchema>;

export interface SaveOptions {
  /** Where a needed file is, relative to the folder that the save will lie in. */
  pathOf?(source: ByteSource): string | undefined;
}

/** With keys in order, the same state is always the same text. */
function canonical(data: unknown): string {
  return JSON.stringify(data, (_key, value) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

/** The world file with each generated layer as it came out, and any layer that play has added. */
function withLayersAsTheyAre(file: Record<string, unknown>, { layers }: World): Record<string, unknown> {
  const key = Object.keys(file).find((written) => sameWord(written, 'layers')) ?? 'layers';
  const kept = [file[key] ?? []].flat().map((written, index) => {
    const { id, kind, offset, layer } = layers[index];
    return layer.savedOptions ? { kind, id, at: toTriple(offset), ...layer.savedOptions() } : written;
  });
  const added = layers.slice(kept.length).map(({ kind, id }) => ({ kind, id }));
  return layers.length > 0 ? { ...file, [key]: [...kept, ...added] } : file;
}

/** The whole game as JSON text, which `openWorld` opens. It is of the moment of the call: play may go on meanwhile. */
export async function saveGame(sim: Simulation, { pathOf }: SaveOptions = {}): Promise<string> {
  const { world, state } = sim;
  const file = worldOrigins.get(world)?.file;
  if (!file) throw new Error('Only a world from openWorld can be saved.');
  const stateText = canonical(state);
  // A mounted model that was only looked at in the spawn menu must not become something that the save needs.
  const named = [...stateText.matchAll(/"(?:model|tool)":("(?:[^"\\]|\\.)*")/g)].map(([, name]): string =>
    JSON.parse(name),
  );
  const moment = {
    world: canonical({ ...withLayersAsTheyAre(file, world), models: (world.catalog as WorldCatalog).filesFor(named) }),
    layers: canonical(layerStates(world)),
    state: stateText,
  };
  const files = (await world.usedFiles()).map(({ name, hash, size, source }) => ({
    name,
    hash,
    size,
    path: pathOf?.(source),
  }));
  const parts = {
    format: `"${FORMAT}"`,
    version: 1,
    name: JSON.stringify(world.name),
    files: canonical(files.sort((a, b) => (a.name < b.name ? -1 : 1))),
    ...moment,
  };
  return `{${Object.entries(parts)
    .map(([key, json]) => `"${key}":${json}`)
    .join(',\n')}}\n`;
}

/** Whether the file is a save, whatever its name. */
export async function isSave(source: ByteSource): Promise<boolean> {
  return new RegExp(`^\\s*\\{[^]*"format"\\s*:\\s*"${FORMAT}"`).test(
    new TextDecoder().decode(await source.read(0, 1024)),
  );
}

/** So that it is not written over. A save's version is at its start, in every version. */
export async function refuseNewerSave(source: ByteSource): Promise<void> {
  const [, version] = /"version"\s*:\s*(\d+)/.exec(new TextDecoder().decode(await source.read(0, 1024))) ?? [];
  const { error } = versionSchema.safeParse(Math.max(Number(version ?? 1), 1));
  if (error) throw new InputError(error.issues[0].message, { file: source.name });
}

/** Mounted models are not kept with a save, so this names all those that are gone, and not just the first. */
export async function checkMountedModels({ world, files }: Save, mounts: FileSystem, file: string): Promise<void> {
  const kept = new Set(files.map(({ name }) => name));
  const gone = new Set<string>();
  for (const name of Array.isArray(world.models) ? world.models : []) {
    const { path, options } = splitModelName(String(name));
    // Another model may stand in for one that is held.
    if (!options.view && !kept.has(path) && !(await mounts.open(path))) gone.add(path);
  }
  if (gone.size === 0) return;
  const more = gone.size > MOST_NAMED ? ` and ${gone.size - MOST_NAMED} more` : '';
  const names = [...gone].slice(0, MOST_NAMED).join(', ') + more;
  throw new InputError(
    `The save uses models that no mount has: ${names}. Mount the games and add-ons that it was made with.`,
    { file },
  );
}

export async function readSave(source: ByteSource): Promise<{ save: Save; document: Document }> {
  const file = source.name;
  if (source.size > LIMITS.saveBytes)
    throw new InputError(`The save is over the limit of ${LIMITS.saveBytes} bytes.`, { file });
  const text = new TextDecoder().decode(await readAll(source));
  const data = parseJson(text, (reason) => `The save is damaged or cut short: ${reason}.`, file);
  const document = documentOf(data, file);
  // Not `check`, which forgives what people type: it would trim ids, and take null for a key left out.
  const { data: save, error } = saveSchema.safeParse(data, FIRST_FAULT);
  if (save) return { save, document };
  const { path, message } = error.issues.find((issue) => issue.path[0] === 'version') ?? error.issues[0];
  throw document.error(path as string[], path[0] === 'version' ? message : `The save is damaged. ${message}`);
}
