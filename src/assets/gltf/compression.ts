import type { WebIO } from '@gltf-transform/core';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';

async function loadDraco(): Promise<unknown> {
  // @ts-expect-error The package's types cover only its index, which would bring the encoder along.
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  // In Node it finds its WebAssembly by itself. A bundler turns this into the address of its own copy.
  const bundled = () => new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url).href;
  return create('process' in globalThis ? {} : { locateFile: bundled });
}

/** Loads the decoders for those extensions, and only those. */
export async function addDecoders(io: WebIO, used: readonly string[]): Promise<void> {
  if (used.length === 0) return;
  const { EXTMeshoptCompression, KHRDracoMeshCompression } = await import('@gltf-transform/extensions');
  if (used.includes(DRACO))
    io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': await loadDraco() });
  if (!used.includes(MESHOPT)) return;
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  io.registerExtensions([EXTMeshoptCompression]).registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
}
