import { InputError } from './errors.ts';
import { bytesSource, type FileSystem, normalizePath, pathsBelow } from './files.ts';

/** A file system over addresses, keyed by path. Each file is fetched whole, when it is opened. */
export function urlFiles(addresses: Readonly<Record<string, string | URL>>): FileSystem {
  const byPath = new Map(Object.entries(addresses).map(([path, address]) => [normalizePath(path), address]));
  return {
    async open(path) {
      const address = byPath.get(normalizePath(path));
      if (address === undefined) return undefined;
      const response = await fetch(address).catch(() => undefined);
      if (!response?.ok) throw new InputError(`It could not be fetched from ${address}.`, { file: path });
      return bytesSource(path, new Uint8Array(await response.arrayBuffer()));
    },
    list: async (folder) => pathsBelow(byPath.keys(), folder),
  };
}
