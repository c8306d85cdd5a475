import type { Texture } from '../../assets/surface.ts';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, type FileSystem, normalizePath } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { readVmt, type Vmt } from './formats/vmt.ts';
import { readTexture } from './formats/vtf.ts';

/** Finds materials and textures by name, reads each once, and notes those that it could not have. */
export interface MaterialLibrary {
  /** With its patches applied. */
  material(name: string): Promise<Vmt | undefined>;
  texture(name: string): Promise<Texture | undefined>;
  /** In order of path. */
  missing(): MissingAsset[];
}

const DEEPEST_PATCH = 10;

function pathOf(name: string, extension: string): string {
  const path = normalizePath(`materials/${name.trim()}`);
  return path.endsWith(extension) ? path : path + extension;
}

export function createMaterialLibrary(files: FileSystem, runJob: JobRunner): MaterialLibrary {
  const missing = new Map<string, MissingAsset>();

  function readEachOnce<Data>(kind: MissingAsset['kind'], read: (source: ByteSource) => Promise<Data>) {
    const results = new Map<string, Promise<Data | undefined>>();
    async function attempt(path: string): Promise<Data | undefined> {
      try {
        // A map must not reach outside the mounts.
        const source = path.startsWith('../') ? undefined : await files.open(path);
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

  async function patched(path: string, depth: number): Promise<Vmt | undefined> {
    const vmt = await materialFile(path);
    if (vmt?.include === undefined) return vmt;
    if (depth === DEEPEST_PATCH) {
      missing.set(path, { kind: 'material', path, problem: 'Its patches include one another without end.' });
      return undefined;
    }
    const base = await patched(vmt.include, depth + 1);
    return base && { shader: base.shader, parameters: new Map([...base.parameters, ...vmt.parameters]) };
  }

  return {
    material: (name) => patched(pathOf(name, '.vmt'), 0),
    texture: (name) => textureFile(pathOf(name, '.vtf')),
    missing: () => [...missing.keys()].sort().map((path) => missing.get(path)!),
  };
}
