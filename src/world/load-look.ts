import { GLB_LIMITS } from '../assets/gltf/limits.ts';
import { readPuppetJob } from '../assets/gltf-jobs.ts';
import { OwnAvatar } from '../assets/puppet/own-avatar.ts';
import { HeldPuppet, type OwnViewmodel } from '../assets/puppet/own-viewmodel.ts';
import type { PuppetData } from '../assets/puppet/puppet-data.ts';
import { blame, check, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { readAll } from '../core/files.ts';
import { isRecord, type KeyPath } from '../core/schema.ts';
import { describeUnknown } from '../core/suggest.ts';
import type { WorldCatalog } from './catalog.ts';
import type { LayerContext } from './layer.ts';
import type { Look, OwnSound } from './look.ts';
import { type LookFiles, lookSchema } from './look-definition.ts';
import type { MovementSettings } from './movement-settings.ts';

const MOST_SOUND_MEGABYTES = 32;

interface LookContext extends Pick<LayerContext, 'openFile' | 'runJob'> {
  catalog: WorldCatalog;
  movement: Readonly<MovementSettings>;
  /** The names of all weapons and tools. */
  holdable: readonly string[];
}

/** Turns `'a.glb'` into `{ file: 'a.glb' }`, so that a mistake in the long form is named exactly. */
function spellOut(entry: unknown): unknown {
  if (!isRecord(entry)) return { file: entry };
  return entry.held === undefined ? entry : { ...entry, held: spellOut(entry.held) };
}

/** Opens a game's own files, which guests and built sites then get with the world's, and puts its avatars in the catalog. */
export async function loadLook({ avatars, viewmodels, sounds, music }: LookFiles, context: LookContext): Promise<Look> {
  const { catalog, movement, holdable } = context;
  const data = Object.entries({ avatars, viewmodels, sounds, music }).map(([key, all]) => [
    key,
    isRecord(all) ? Object.fromEntries(Object.entries(all).map(([name, entry]) => [name, spellOut(entry)])) : all,
  ]);
  const document = documentOf(Object.fromEntries(data), 'rules');
  const written = check(document, lookSchema);

  async function open(path: KeyPath, file: string, megabytes: number) {
    const source = await context.openFile(file).catch((error) => {
      throw error instanceof InputError && !error.file ? document.error(path, error.problem) : error;
    });
    if (source.size <= megabytes * 1024 * 1024) return source;
    throw new InputError(`The file is over the limit of ${megabytes} MB.`, { file: source.name });
  }
  const puppets = new Map<string, PuppetData>();
  async function readPuppet(path: KeyPath, file: string): Promise<PuppetData> {
    if (!puppets.has(file)) {
      const source = await open(path, file, GLB_LIMITS.megabytes);
      puppets.set(file, await context.runJob(readPuppetJob, { file: source.name, bytes: await readAll(source) }));
    }
    return puppets.get(file)!;
  }

  for (const [name, { file, height = movement.standHeight, ...settings }] of Object.entries(written.avatars)) {
    const path = ['avatars', name];
    const puppet = await readPuppet(path, file);
    const eyeHeights = [movement.standEyeHeight, movement.crouchEyeHeight] as const;
    const avatar = blame(document, path, () => new OwnAvatar(puppet, { ...settings, height, eyeHeights }));
    catalog.addAvatar(name, avatar);
  }

  const held = new Map<string, OwnViewmodel>();
  for (const [name, { file, held: inHand, ...settings }] of Object.entries(written.viewmodels)) {
    const path = ['viewmodels', name];
    if (!holdable.some((known) => known.toLowerCase() === name.toLowerCase()))
      throw document.error(path, describeUnknown('weapon or tool', name, holdable));
    const puppet = await readPuppet(path, file);
    held.set(name.toLowerCase(), {
      firstPerson: blame(document, path, () => new HeldPuppet(puppet, settings)),
      held:
        inHand &&
        new HeldPuppet(await readPuppet([...path, 'held'], inHand.file), { at: [0, 0, 0], ...inHand, clips: {} }),
    });
  }

  const heard = new Map<string, OwnSound>();
  for (const [name, { file, ...settings }] of Object.entries(written.sounds)) {
    const files = await Promise.all([file].flat().map((each) => open(['sounds', name], each, MOST_SOUND_MEGABYTES)));
    heard.set(name.toLowerCase(), { ...settings, files });
  }
  const tracks = new Map();
  for (const [name, { file, volume }] of Object.entries(written.music))
    tracks.set(name.toLowerCase(), { file: await open(['music', name], file, MOST_SOUND_MEGABYTES), volume });

  const [avatar = ''] = Object.keys(written.avatars);
  return { avatar: avatar.toLowerCase(), viewmodels: held, sounds: heard, music: tracks };
}
