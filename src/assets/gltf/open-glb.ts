import { type Accessor, GLB_BUFFER, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { InputError } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import { FIRST_FAULT } from '../../core/schema.ts';
import { addDecoders, DRACO, MESHOPT } from './compression.ts';
import { COMPONENT_BYTES, type Description, descriptionSchema, TYPE_SIZES } from './description.ts';
import { GLB_LIMITS } from './limits.ts';

export interface OpenGlb {
  description: Description;
  accessors: Accessor[];
  /** Null for one that is kept outside the file. */
  images: (Uint8Array | null)[];
}

/** Data in other files, by the addresses that the description gives. */
type Resources = Record<string, Uint8Array<ArrayBuffer>>;

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
/** Extensions that change only how a surface looks, that need nothing of a reader, or that are decoded. */
const HARMLESS = /^(KHR_(materials_|texture_|lights_|mesh_quantization|draco_)|EXT_(texture_|meshopt_))/;

export function damaged(problem: string, place?: string): InputError {
  return new InputError(`The model is damaged: ${problem}.`, { place });
}

/** What a description's index refers to. */
export function pick<Item>(items: readonly Item[], index: number, kind: string): Item {
  if (index < items.length) return items[index];
  throw damaged(`it refers to ${kind} ${index}, which it does not have`);
}

function splitChunks(bytes: Uint8Array): Map<number, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length === 0) throw new InputError('The file is empty.');
  if (bytes.length < 4 || view.getUint32(0, true) !== MAGIC) {
    throw new InputError('This is not a .glb model. Export it as "glTF Binary".');
  }
  const cutShort = new InputError('The file is cut short. Download or export it again.');
  if (bytes.length < 20) throw cutShort;
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) throw new InputError(`This is glTF version ${version}; only version 2 can be read.`);
  if (length > bytes.length) throw cutShort;
  const chunks = new Map<number, Uint8Array>();
  for (let at = 12; at + 8 <= length && chunks.size < 2; ) {
    const end = at + 8 + view.getUint32(at, true);
    if (end > length) throw cutShort;
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + 8, end));
    at = end;
  }
  return chunks;
}

function readDescription(chunk: Uint8Array | undefined): Description {
  // Some exporters pad with zero bytes, where the format asks for spaces.
  const text = new TextDecoder().decode(chunk).replaceAll('\0', ' ');
  const json = parseJson(text, () => damaged('its description is not JSON').problem);
  const { data, error } = descriptionSchema.safeParse(json, FIRST_FAULT);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${message}.`, { place: path.join('.') || undefined });
}

function refuseUnsupported({ extensionsRequired, buffers }: Description, resources: Resources): void {
  const needed = extensionsRequired.find((name) => !HARMLESS.test(name));
  if (needed !== undefined)
    throw new InputError(
      `The model needs the extension ${JSON.stringify(needed.slice(0, 80))}, which is not supported.`,
    );
  const outside = buffers.find(
    ({ uri }) => uri !== undefined && !uri.startsWith('data:') && !Object.hasOwn(resources, uri),
  )?.uri;
  if (outside !== undefined) {
    throw new InputError(
      `The model keeps its data in another file, ${JSON.stringify(outside.slice(0, 80))}. Export it as one .glb.`,
    );
  }
}

/** The library trusts counts and offsets: it would allocate whatever they say, and read past the end of a view. */
function checkExtents(
  { buffers, bufferViews, accessors, images }: Description,
  binary: Uint8Array,
  resources: Resources,
): void {
  let total = 0;
  bufferViews.forEach((view, n) => {
    const packed = view.extensions?.EXT_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packed ?? view;
    if (packed) total += Math.max(view.byteLength, packed.count * packed.byteStride) / 4;
    const { uri } = pick(buffers, buffer, 'buffer');
    const available = uri === undefined ? binary.length : (resources[uri]?.length ?? uri.length * 0.75);
    if (byteOffset + byteLength > available) throw damaged('it lies past the end of the data', `bufferViews.${n}`);
  });
  accessors.forEach(({ bufferView, byteOffset, count, type, componentType, sparse }, n) => {
    const checkFit = (view: number, offset: number, elements: number, size: number) => {
      const { byteLength, byteStride = size } = pick(bufferViews, view, 'buffer view');
      if (offset + (elements - 1) * byteStride + size > byteLength)
        throw damaged('it lies past the end of its data', `accessors.${n}`);
    };
    const size = TYPE_SIZES[type] * COMPONENT_BYTES[componentType];
    if (bufferView !== undefined) checkFit(bufferView, byteOffset, count, size);
    if (sparse) {
      checkFit(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, size);
      checkFit(
        sparse.indices.bufferView,
        sparse.indices.byteOffset,
        sparse.count,
        COMPONENT_BYTES[sparse.indices.componentType],
      );
    }
    total += (count + (sparse?.count ?? 0)) * TYPE_SIZES[type];
  });
  // Each image is copied, even where many share their bytes.
  for (const { bufferView } of images)
    if (bufferView !== undefined) total += pick(bufferViews, bufferView, 'buffer view').byteLength / 4;
  if (total > GLB_LIMITS.numbers) {
    throw new InputError(`The model holds more than the limit of ${GLB_LIMITS.numbers / 1e6} million numbers.`);
  }
}

function split(bytes: Uint8Array): { description: Description; binary: Uint8Array<ArrayBuffer> } {
  const isText = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart().startsWith('{');
  const chunks = isText ? new Map([[JSON_CHUNK, bytes]]) : splitChunks(bytes);
  return {
    description: readDescription(chunks.get(JSON_CHUNK)),
    binary: new Uint8Array(chunks.get(BINARY_CHUNK) ?? []),
  };
}

/** The addresses of the other files that a `.gltf`, or an unusual `.glb`, names. */
export function outsideFiles(bytes: Uint8Array): string[] {
  const { buffers, images } = split(bytes).description;
  return [
    ...new Set([...buffers, ...images].flatMap(({ uri }) => (uri === undefined || uri.startsWith('data:') ? [] : uri))),
  ];
}

/** Checks a file and unpacks its data. It never looks outside the file and the `resources` given. */
export async function openGlb(bytes: Uint8Array, resources: Resources = {}): Promise<OpenGlb> {
  const { description, binary } = split(bytes);
  refuseUnsupported(description, resources);
  checkExtents(description, binary, resources);

  const { buffers, bufferViews, accessors } = description;
  const images = description.images.map(({ bufferView, uri = 'nowhere' }) =>
    bufferView === undefined ? { uri } : { bufferView },
  );
  const packing = [DRACO, MESHOPT].filter((name) =>
    [...description.extensionsUsed, ...description.extensionsRequired].includes(name),
  );
  // Draco fills accessors by way of the primitives that use them.
  const meshes = packing.includes(DRACO)
    ? description.meshes.map(({ primitives }) => ({ primitives: primitives.map(({ material, ...rest }) => rest) }))
    : [];
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: packing,
    extensionsRequired: packing,
    buffers,
    bufferViews,
    accessors,
    images,
    meshes,
  } as GLTF.IGLTF;
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  await addDecoders(io, packing);
  try {
    const root = (await io.readJSON({ json, resources: { ...resources, [GLB_BUFFER]: binary } })).getRoot();
    return {
      description,
      accessors: root.listAccessors(),
      images: root.listTextures().map((image) => image.getImage()),
    };
  } catch {
    throw damaged('its data cannot be unpacked');
  }
}
