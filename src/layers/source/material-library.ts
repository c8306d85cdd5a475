import type { CubeStrip, Texture } from '../../assets/surface.ts';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, type FileSystem, normalizePath } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { readVmt, slipsIn, type Vmt } from './formats/vmt.ts';
import { readCube, readFrames, readTexture } from './formats/vtf.ts';

/** Finds materials and textures by name, reads each once, and notes those that it could not have. */
export interface MaterialLibrary {
  /** With its patches applied. */
  material(name: string): Promise<Vmt | undefined>;
  /** One file as it stands, by its path. */
  unpatched(path: string): Promise<Vmt | undefined>;
  /** The first of these materials that has a file. Nothing is noted of the others. */
  firstFound(names: readonly string[]): Promise<string | undefined>;
  texture(name: string): Promise<Texture | undefined>;
  frames(name: string): Promise<Texture[] | undefined>;
  cube(name: string): Promise<CubeStrip | undefined>;
  /** In order of path. */
  missing(): MissingAsset[];
}

export const DEEPEST_PATCH = 10;

function pathOf(name: string, extension: string): string {
  const path = normalizePath(`materials/${name.trim()}`);
  return path.endsWith(extension) ? path : path + extension;
}

export const materialPath = (name: string) => pathOf(name, '.vmt');
export const texturePath = (name: string) => pathOf(name, '.vtf');

export function createMaterialLibrary(files: FileSystem, runJob: JobRunner): MaterialLibrary {
  const missing = new Map<string, MissingAsset>();

  // A map must not reach outside the mounts.
  const open = async (path: string) => (path.startsWith('../') ? undefined : files.open(path));

  /** A file that is there but cannot be opened counts, so that reading it reports why. */
  const exists = (path: string) => open(path).then(Boolean, () => true);

  function readEachOnce<Data>(kind: MissingAsset['kind'], read: (source: ByteSource) => Promise<Data>) {
    const results = new Map<string, Promise<Data | undefined>>();
    async function attempt(path: string): Promise<Data | undefined> {
      try {
        const source = await open(path);
        if (source) return await read(source);
        missing.set(path, { kind, path });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        missing.set(path, { kind, path, problem: error.problem });
      }
      return undefined;
    }
    return (path: string) => {
      if (!results.has(path)) results.set(path, attempt(path));
      return results.get(path)!;
    };
  }

  const materialFile = readEachOnce('material', readVmt);
  const textureFile = readEachOnce('texture', (source) => readTexture(source, runJob));
  const framesFile = readEachOnce('texture', (source) => readFrames(source, runJob));
  const cubeFile = readEachOnce('texture', readCube);

  async function patched(path: string, depth: number): Promise<Vmt | undefined> {
    const vmt = await materialFile(path);
    const [problem] = vmt ? slipsIn(vmt, ['$basetexture']) : [];
    if (problem) missing.set(path, { kind: 'material', path, problem });
    if (vmt?.include === undefined) return vmt;
    if (depth === DEEPEST_PATCH) {
      missing.set(path, { kind: 'material', path, problem: 'Its patches include one another without end.' });
      return undefined;
    }
    const base = await patched(vmt.include, depth + 1);
    if (!base) return undefined;
    const parameters = new Map([...base.parameters, ...vmt.parameters]);
    return { shader: base.shader, parameters, proxies: [...base.proxies, ...vmt.proxies] };
  }

  return {
    material: (name) => patched(materialPath(name), 0),
    unpatched: materialFile,
    async firstFound(names) {
      for (const name of names) if (await exists(materialPath(name))) return name;
      return undefined;
    },
    texture: (name) => textureFile(texturePath(name)),
    frames: (name) => framesFile(texturePath(name)),
    async cube(name) {
      // A map lit only for HDR may have only this kind.
      const [plain, hdr] = [texturePath(name), texturePath(`${name}.hdr`)];
      return cubeFile(!(await exists(plain)) && (await exists(hdr)) ? hdr : plain);
    },
    missing: () => [...missing.keys()].sort().map((path) => missing.get(path)!),
  };
}
