import type { TextureLevel } from '../surface.ts';

// WebP and KTX2. Only a browser draws, so only a browser decodes them.

const RGBA32 = 13;

interface Ktx2File {
  startTranscoding(): boolean;
  getWidth(): number;
  getHeight(): number;
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    ...flags: number[]
  ): boolean;
  close(): void;
  delete(): void;
}

let basis: Promise<{ KTX2File: new (bytes: Uint8Array) => Ktx2File }> | undefined;

/** three.js ships the makers' transcoder as a plain script, which cannot be imported. */
async function loadBasis(): NonNullable<typeof basis> {
  const script = await fetch(new URL('three/examples/jsm/libs/basis/basis_transcoder.js', import.meta.url));
  const code = await fetch(new URL('three/examples/jsm/libs/basis/basis_transcoder.wasm', import.meta.url));
  const module = await new Function(`${await script.text()}; return BASIS;`)()({
    wasmBinary: await code.arrayBuffer(),
  });
  module.initializeBasis();
  return module;
}

async function decodeKtx2(bytes: Uint8Array): Promise<TextureLevel> {
  basis ??= loadBasis();
  const file = new (await basis).KTX2File(bytes);
  try {
    const [width, height] = [file.getWidth(), file.getHeight()];
    const data = new Uint8Array(width * height * 4);
    if (!file.startTranscoding() || !file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('Damaged.');
    return { width, height, data };
  } finally {
    file.close();
    file.delete();
  }
}

async function decodeWebp(bytes: Uint8Array): Promise<TextureLevel> {
  const bitmap = await createImageBitmap(new Blob([bytes.slice()]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  const { width, height } = bitmap;
  // biome-ignore lint/style/noRestrictedGlobals: a worker has it too, and Node takes the picture for missing.
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

/** Its pixels and its decoder. Undefined for a picture of another kind. */
export async function openPackedPicture(
  bytes: Uint8Array,
): Promise<{ pixels: number; decode(): Promise<TextureLevel> } | undefined> {
  const says = (at: number, text: string) => [...text].every((letter, n) => bytes[at + n] === letter.charCodeAt(0));
  const isWebp = says(8, 'WEBP');
  if (!isWebp && !says(1, 'KTX 20')) return undefined;
  const [{ ImageUtils }, { EXTTextureWebP, KHRTextureBasisu }] = await Promise.all([
    import('@gltf-transform/core'),
    import('@gltf-transform/extensions'),
  ]);
  (isWebp ? EXTTextureWebP : KHRTextureBasisu).register();
  const [width, height] = ImageUtils.getSize(bytes, isWebp ? 'image/webp' : 'image/ktx2') ?? [0, 0];
  return { pixels: width * height, decode: () => (isWebp ? decodeWebp : decodeKtx2)(bytes) };
}
