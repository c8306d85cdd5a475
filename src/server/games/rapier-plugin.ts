/** The little of a bundler's plugin that is used, so that Vite need not be installed for its types. */
export interface RapierPlugin {
  name: string;
  enforce: 'pre';
  apply(config: unknown, environment: { command: string; isSsrBuild?: boolean }): boolean;
  transform(this: { warn(message: string): void }, code: string, id: string): { code: string; map: null } | undefined;
}

const RAPIER = /rapier3d-deterministic-compat[\\/]dist[\\/]rapier\.mjs$/;
const INLINED = /[\w$]+\.toByteArray\("[A-Za-z\d+/=]+"\)\.buffer/;

/**
 * A Vite plugin that has a built page fetch Rapier's `.wasm` file in place of the base64 copy in its module.
 * The bytes are the same, the download is 440 kB smaller, and it compiles as it arrives.
 */
export function rapierAsFile(): RapierPlugin {
  return {
    name: 'propyard-rapier',
    enforce: 'pre',
    apply: (_config, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    transform(code, id) {
      if (!RAPIER.test(id)) return undefined;
      const changed = code.replace(INLINED, "new URL('./rapier_wasm3d_bg.wasm', import.meta.url)");
      if (changed === code) this.warn('This is not the Rapier that Propyard knows, so it keeps its base64 copy.');
      return { code: changed, map: null };
    },
  };
}
