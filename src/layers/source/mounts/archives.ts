import { InputError } from '../../../core/errors.ts';
import { baseName, type FileSystem, filesBelow, normalizePath, stackFiles } from '../../../core/files.ts';
import { runJobHere } from '../../../core/jobs.ts';
import { openGma } from '../formats/gma.ts';
import { openZip } from '../formats/pakfile.ts';
import { openVpk } from '../formats/vpk.ts';
import { CONTENT_FOLDER, isVpkPart } from './names.ts';

/** Each is searched for every file. */
export const MOST_ZIP_ROOTS = 256;

/** The file that lists the set to which `name` belongs: `x_dir.vpk` for `x_001.vpk`, and for an absent `x.vpk`. */
export async function findArchive(files: FileSystem, name: string): Promise<string | undefined> {
  const candidates = isVpkPart(name)
    ? [name.replace(/_\d{3}\.vpk$/i, '_dir.vpk'), name]
    : [name, name.replace(/\.vpk$/i, '_dir.vpk')];
  for (const candidate of candidates) if (await files.open(candidate)) return candidate;
  return undefined;
}

/** People zip a folder as often as its contents, and leave a map beside the folders of its materials. */
async function contentOfZip(zip: FileSystem, file: string): Promise<FileSystem> {
  const paths = (await zip.list('')).filter((path) => !path.startsWith('__macosx/'));
  const roots = new Set<string>();
  for (const path of paths) {
    const parts = path.split('/').slice(0, -1);
    const depth = parts.findIndex((part) => CONTENT_FOLDER.test(part));
    if (depth >= 0) roots.add(parts.slice(0, depth).join('/'));
  }
  if (roots.size > MOST_ZIP_ROOTS)
    throw new InputError(`It has more than the limit of ${MOST_ZIP_ROOTS} folders of content.`, { file });
  const maps = new Map(
    paths.filter((path) => /\.bsp(\.bz2)?$/.test(path)).map((path) => [`maps/${baseName(path)}`, path]),
  );
  const strayMaps: FileSystem = {
    open: async (path) => (maps.has(normalizePath(path)) ? zip.open(maps.get(normalizePath(path))!) : undefined),
    list: async (folder) => (['', 'maps'].includes(normalizePath(folder)) ? [...maps.keys()] : []),
  };
  return stackFiles([...[...roots].sort().map((root) => filesBelow(zip, root)), strayMaps]);
}

/** Opens a VPK, GMA or zip in `files`. A VPK counts as a game's own, unless `isAddOn`. */
export async function openArchive(files: FileSystem, name: string, isAddOn = false): Promise<FileSystem> {
  const source = await files.open(name);
  if (!source) throw new InputError('There is no such file or folder.', { file: name });
  if (/\.zip$/i.test(name)) return contentOfZip(await openZip(source, runJobHere), source.name);
  if (!/\.vpk$/i.test(name)) return openGma(source);
  const folder = name.slice(0, -baseName(name).length);
  const vpk = await openVpk(source, (part) => files.open(folder + part));
  return isAddOn ? vpk : { ...vpk, stock: vpk };
}
