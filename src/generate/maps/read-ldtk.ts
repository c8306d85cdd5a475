import { check } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { baseName } from '../../core/files.ts';
import { type KeyPath, sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { type LdtkDefinitions, type LdtkLevel, levelSchema, projectSchema } from './ldtk-schema.ts';
import { type MapDocument, readMapDocument } from './map-document.ts';
import type { MapPlace } from './read-tiled.ts';
import { pathBeside } from './tile-map.ts';

export interface LdtkProject {
  definitions: LdtkDefinitions;
  /** The project file's, which its paths start from. */
  path: string;
  /** Those of every world. `read` gives undefined for a level whose own file is not there. */
  levels: { name: string; world?: string; file?: string; read(): Promise<LdtkLevel | undefined> }[];
}

/** A level's file lies in a folder that is named after the project. Without the project it has no art or names. */
async function projectOfLevel(document: MapDocument, place: MapPlace): Promise<LdtkProject> {
  const level = check(document, levelSchema);
  const folder = baseName(place.file.replace(/[\\/]*[^\\/]*$/, ''));
  const path = pathBeside(place.path, `../${folder}.ldtk`);
  const source = await place.files.open(path);
  const definitions = source ? check(await readMapDocument(source), projectSchema).defs : { layers: [], tilesets: [] };
  return { definitions, path, levels: [{ name: level.identifier, read: async () => level }] };
}

export async function readLdtkProject(document: MapDocument, place: MapPlace): Promise<LdtkProject> {
  if (document.kind === 'ldtkl') return projectOfLevel(document, place);
  const { defs, levels, worlds } = check(document, projectSchema);
  const entry = (given: (typeof levels)[0], keys: KeyPath, world?: string) => {
    const isExternal = !given.layerInstances && typeof given.externalRelPath === 'string';
    const file = isExternal ? pathBeside(place.path, String(given.externalRelPath)) : undefined;
    async function read(): Promise<LdtkLevel | undefined> {
      if (file === undefined) return check(document, levelSchema, given, keys);
      const source = await place.files.open(file);
      return source && check(await readMapDocument(source), levelSchema);
    }
    return { name: given.identifier, world, file, read };
  };
  return {
    definitions: defs,
    path: place.path,
    levels: [
      ...levels.map((level, index) => entry(level, ['levels', index])),
      ...worlds.flatMap((world, at) =>
        world.levels.map((level, index) => entry(level, ['worlds', at, 'levels', index], world.identifier)),
      ),
    ],
  };
}

/** Those that a name means: a level's, a world's, or `World/Level`. Without a name, all of them. */
export function chooseLevels({ levels }: LdtkProject, wanted: string | undefined, file: string): LdtkProject['levels'] {
  if (levels.length === 0) throw new InputError('This project has no levels.', { file });
  if (wanted === undefined) return levels;
  const chosen = levels.filter(({ name, world = '' }) =>
    [name, world, `${world}/${name}`].some((spelling) => sameWord(spelling, wanted)),
  );
  if (chosen.length > 0) return chosen;
  const names = levels.map(({ name }) => name);
  throw new InputError(describeUnknown('level', wanted, names), { file });
}

export async function readLevel({ name, file, read }: LdtkProject['levels'][0], project: string): Promise<LdtkLevel> {
  const level = await read();
  if (!level) throw new InputError(`The level "${name}" is in ${file}, which is not there.`, { file: project });
  return level;
}
