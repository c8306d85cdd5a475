import { InputError } from '../../../core/errors.ts';
import { type FileSystem, normalizePath } from '../../../core/files.ts';
import { clamp } from '../../../core/math.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import { hasSpawnFlag, nameOf, numberOf } from '../formats/entities.ts';
import { type KeyValues, MOST_PAIRS, parseKeyValues } from '../formats/key-values.ts';
import { originOf } from './keys.ts';
import type { Subject } from './subject.ts';
import { connect } from './wiring.ts';

const SoundFlag = { Everywhere: 1, StartsSilent: 16, NotLooped: 32 } as const;
/** The games' `radius` is where a sound has grown faint. It is gone at this multiple. */
const RANGE_PER_RADIUS = 2;
export const MOST_SOUND_BYTES = 64 * 1024 * 1024;
const MOST_SCRIPTS = 200;

/** A file's path, without the marks that say how it is mixed; or the name of an entry in the game's sound scripts. */
function soundPath(written: string): string {
  const name = written.replace(/^[*#@><^)(}$!?&~`+%]+/, '');
  return /\.(wav|mp3|ogg)$/.test(name) ? normalizePath(`sound/${name}`) : written;
}

export function translateSound({ entity }: Subject): EntityFile | undefined {
  const written = nameOf(entity, 'message');
  if (!written) return undefined;
  return {
    type: 'sound',
    sound: soundPath(written),
    at: hasSpawnFlag(entity, SoundFlag.Everywhere) ? undefined : originOf(entity),
    range: clamp((numberOf(entity, 'radius') || 1250) * RANGE_PER_RADIUS * SOURCE_UNIT, 1, 1e5),
    volume: clamp(numberOf(entity, 'health', 10) / 10, 0, 1),
    pitch: numberOf(entity, 'pitch') > 0 ? clamp(numberOf(entity, 'pitch') / 100, 0.01, 2.55) : 1,
    loop: 'marked',
    playing: !hasSpawnFlag(entity, SoundFlag.StartsSilent | SoundFlag.NotLooped),
  };
}

/** Gives a mover the sound that a key names, which some of its outputs start and others stop. */
export function addSound(subject: Subject, key: string, starts: string[], stops: string[] = []): void {
  const { entity, tag, name, on, helpers } = subject;
  const written = nameOf(entity, key);
  if (!written || /^\d+$/.test(written)) return;
  const to = `${tag} ${key}`;
  const loop = stops.length > 0 && 'marked';
  helpers.push({ type: 'sound', name: to, parent: name, sound: soundPath(written), at: originOf(entity), loop });
  for (const output of starts) connect(on, output, { to, input: 'play', delay: 0 });
  // One that does not loop is cut short too, as it is in the games.
  for (const output of stops) connect(on, output, { to, input: 'stop', delay: 0 });
}

async function readBytes(files: FileSystem, path: string): Promise<Uint8Array | undefined> {
  try {
    const source = await files.open(path);
    return source && source.size <= MOST_SOUND_BYTES ? await source.read(0, source.size) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function readScript(files: FileSystem, path: string): Promise<KeyValues> {
  const bytes = await readBytes(files, path);
  try {
    return bytes ? parseKeyValues(new TextDecoder().decode(bytes), path) : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

const valuesOf = (block: string | KeyValues, key: RegExp): string[] =>
  typeof block === 'string'
    ? []
    : block.flatMap(([name, value]) =>
        typeof value !== 'string' ? valuesOf(value, key) : key.test(name) ? value : [],
      );

/** The file that each entry of the mounted sound scripts plays; of several, the first. */
async function readSoundScripts(files: FileSystem, mapName: string): Promise<Map<string, string>> {
  const listed = valuesOf(await readScript(files, 'scripts/game_sounds_manifest.txt'), /^pre(cache|load)_file$/);
  const paths = [...listed.slice(0, MOST_SCRIPTS), `maps/${mapName}_level_sounds.txt`];
  const waves = new Map<string, string>();
  // One at a time, since each may be large.
  for (const path of new Set(paths)) {
    for (const [name, entry] of await readScript(files, path))
      if (waves.size < MOST_PAIRS) waves.set(name, soundPath(valuesOf(entry, /^wave$/)[0]?.toLowerCase() ?? ''));
  }
  return waves;
}

export function createSoundReader(files: FileSystem, mapName: string) {
  let scripts: Promise<Map<string, string>> | undefined;
  return async (sound: string): Promise<Uint8Array | undefined> => {
    if (sound.startsWith('sound/')) return readBytes(files, sound);
    scripts ??= readSoundScripts(files, mapName);
    const path = (await scripts).get(sound);
    return path ? readBytes(files, path) : undefined;
  };
}
