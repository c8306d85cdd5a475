/** The little of a bundler's plugin that is used, so that Vite need not be installed for its types. */
interface Bundler {
  warn(message: string): void;
  emitFile(file: { type: 'asset'; name: string; source: Uint8Array }): string;
}

export interface RapierPlugin {
  name: string;
  enforce: 'pre';
  apply(config: unknown, environment: { command: string; isSsrBuild?: boolean }): boolean;
  transform(this: Bundler, code: string, id: string): { code: string; map: null } | undefined;
}

const RAPIER = /rapier3d-deterministic-compat[\\/]dist[\\/]rapier\.mjs$/;
const INLINED = /[\w$]+\.toByteArray\("([A-Za-z\d+/=]+)"\)\.buffer/;

/**
 * A Vite plugin that has a built page fetch Rapier as a `.wasm` file in place of the base64 copy in its module.
 * The download is 440 kB smaller, and it compiles as it arrives. `edit` may change its bytes.
 */
export function rapierAsFile(edit = (wasm: Uint8Array) => wasm): RapierPlugin {
  return {
    name: 'propyard-rapier',
    enforce: 'pre',
    apply: (_config, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    transform(code, id) {
      if (!RAPIER.test(id)) return undefined;
      const [inlined, base64] = INLINED.exec(code) ?? [];
      if (!inlined) return void this.warn('This is not the Rapier that Propyard knows, so it keeps its base64 copy.');
      const file = this.emitFile({ type: 'asset', name: 'rapier.wasm', source: edit(Buffer.from(base64, 'base64')) });
      return { code: code.replace(inlined, `import.meta.ROLLUP_FILE_URL_${file}`), map: null };
    },
  };
}
