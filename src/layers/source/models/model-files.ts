import { InputError } from '../../../core/errors.ts';
import { type FileSystem, normalizePath } from '../../../core/files.ts';
import type { MissingAsset } from '../../../world/layer-assets.ts';
import { type Mdl, readMdl } from '../formats/mdl.ts';
import { MODEL_LIMITS, ModelBytes } from '../formats/mdl-bytes.ts';
import { type Phy, readPhy } from '../formats/phy.ts';
import { readVtx, type StripGroup } from '../formats/vtx.ts';
import { readVvd, type Vvd } from '../formats/vvd.ts';

const VTX_ENDINGS = ['.dx90.vtx', '.dx80.vtx', '.sw.vtx', '.vtx'];

export interface MdlFile {
  path: string;
  mdl: Mdl;
  /** Once `ModelFiles.loadAni` has found it. */
  ani?: ModelBytes;
}

export interface ModelGeometry {
  vvd: Vvd;
  groups: StripGroup[];
}

export function siblingOf(path: string, ending: string): string {
  return path.replace(/\.mdl$/i, '') + ending;
}

export function once<Result>(results: Map<string, Result>, key: string, make: () => Result): Result {
  if (!results.has(key)) results.set(key, make());
  return results.get(key)!;
}

/** Finds the files that make up models. What is missing or broken goes into `missing`, once. */
export class ModelFiles {
  readonly #files: FileSystem;
  readonly #missing: MissingAsset[];
  readonly #noted = new Set<string>();
  readonly #mdls = new Map<string, Promise<MdlFile | undefined>>();
  readonly #phys = new Map<string, Promise<Phy | undefined>>();

  constructor(files: FileSystem, missing: MissingAsset[]) {
    this.#files = files;
    this.#missing = missing;
  }

  note(path: string, problem?: string): undefined {
    if (!this.#noted.has(path)) this.#missing.push({ kind: 'model', path, ...(problem && { problem }) });
    this.#noted.add(path);
    return undefined;
  }

  /** Gives undefined in place of an `InputError`, and notes it. */
  async attempt<Result>(path: string, reading: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await reading();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isOther = error.file !== undefined && !normalizePath(error.file).endsWith(path.slice(-4));
      return this.note(path, isOther ? error.message : error.problem);
    }
  }

  async bytes(path: string): Promise<ModelBytes | undefined> {
    // A model must not reach outside the mounts.
    const source = normalizePath(path).startsWith('../') ? undefined : await this.#files.open(path);
    return source && ModelBytes.read(source);
  }

  /** Undefined if there is no such file. Throws `InputError` for a broken one. */
  mdl(path: string): Promise<MdlFile | undefined> {
    return once(this.#mdls, path, async () => {
      const data = await this.bytes(path);
      return data && { path, mdl: readMdl(data) };
    });
  }

  /** Many models have none, so only a broken one is noted. */
  phy({ path }: MdlFile): Promise<Phy | undefined> {
    const phyPath = siblingOf(path, '.phy');
    return once(this.#phys, path, () =>
      this.attempt(phyPath, async () => {
        const data = await this.bytes(phyPath);
        return data && readPhy(data);
      }),
    );
  }

  /** Throws `InputError` if a file is missing or broken. */
  async geometry({ path, mdl }: MdlFile): Promise<ModelGeometry> {
    const lacks = (ending: string) =>
      new InputError(`It needs ${siblingOf(path, ending)}, which is missing.`, { file: mdl.data.file });
    const vertices = await this.bytes(siblingOf(path, '.vvd'));
    if (!vertices) throw lacks('.vvd');
    const vvd = readVvd(vertices, mdl);
    for (const ending of VTX_ENDINGS) {
      const triangles = await this.bytes(siblingOf(path, ending));
      if (triangles) return { vvd, groups: readVtx(triangles, mdl, vvd.count) };
    }
    throw lacks(VTX_ENDINGS[0]);
  }

  async loadAni(file: MdlFile): Promise<void> {
    if (file.ani || file.mdl.blocks.length < 2) return;
    const path = siblingOf(file.path, '.ani');
    const named = normalizePath(file.mdl.aniName);
    file.ani = await this.attempt(
      path,
      async () => (await this.bytes(path)) ?? (named ? this.bytes(named) : undefined),
    );
    if (!file.ani) this.note(path);
  }

  /** The model, then every model that it takes animations from, each once. */
  async withIncludes(root: MdlFile): Promise<MdlFile[]> {
    const found = [root];
    const seen = new Set([root.path]);
    const visit = async (file: MdlFile, chain: string[]): Promise<void> => {
      for (const path of file.mdl.includes.map(normalizePath)) {
        if (chain.includes(path))
          this.note(file.path, `Its include models lead in a circle: ${[...chain, path].join(' → ')}.`);
        if (seen.has(path) || path === '') continue;
        if (seen.size > MODEL_LIMITS.includes)
          return this.note(root.path, `It includes over ${MODEL_LIMITS.includes} models.`);
        seen.add(path);
        const included = (await this.attempt(path, () => this.mdl(path))) ?? this.note(path);
        if (included) found.push(included);
        if (included) await visit(included, [...chain, path]);
      }
    };
    await visit(root, [root.path]);
    return found;
  }
}

/** Every file that a model needs, found or not, and those that it can do without if they are there. */
export async function modelFiles(name: string, files: FileSystem): Promise<string[]> {
  const path = normalizePath(name);
  const reader = new ModelFiles(files, []);
  const root = await reader.attempt(path, () => reader.mdl(path));
  if (!root) return [path];
  const present = async (endings: string[]) => {
    const paths = endings.map((ending) => siblingOf(path, ending));
    const sources = await Promise.all(paths.map((sibling) => files.open(sibling)));
    return paths.filter((_, index) => sources[index]);
  };
  const paths = [path];
  if (hasMeshes(root.mdl)) {
    const triangles = await present(VTX_ENDINGS);
    paths.push(siblingOf(path, '.vvd'), ...(triangles.length > 0 ? triangles : [siblingOf(path, VTX_ENDINGS[0])]));
  }
  paths.push(...(await present(['.phy'])));
  for (const file of await reader.withIncludes(root)) {
    paths.push(...file.mdl.includes.map(normalizePath));
    if (file.mdl.blocks.length > 1) paths.push(siblingOf(file.path, '.ani'));
  }
  return [...new Set(paths)];
}

/** A model that only holds animations has none, and no vertex files either. */
export function hasMeshes({ bodyParts }: Mdl): boolean {
  return bodyParts.some(({ models }) => models.some((meshes) => meshes.length > 0));
}
