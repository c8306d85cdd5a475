import type { TextureLevel } from '../../assets/surface.ts';
import type { ByteSource } from '../../core/files.ts';
import { runJobHere } from '../../core/jobs.ts';
import { openBsp } from './formats/bsp-file.ts';
import { signatureOf } from './formats/bytes.ts';
import { readEntities } from './formats/entities.ts';
import { DISPINFO_BYTES, FACE_BYTES } from './formats/face-lumps.ts';
import { countStaticProps, readGameLump, STATIC_PROPS_ID } from './formats/game-lump.ts';
import { isGma, readGmaIndex } from './formats/gma.ts';
import { countRecords } from './formats/lump.ts';
import { openPakfile, openZip } from './formats/pakfile.ts';
import { leafBytes } from './formats/tree-lumps.ts';
import { readVmt, slipsIn } from './formats/vmt.ts';
import { isVpk, readVpkDirectory } from './formats/vpk.ts';
import { isVtf, readVtf } from './formats/vtf.ts';
import { VTF_FORMATS } from './formats/vtf-formats.ts';
import { SPACE_LUMPS, spaceJob } from './map-space.ts';
import { pictureFacts } from './picture/facts.ts';

type Facts = Record<string, unknown>;

const OVERLAY_BYTES = 352;

async function inspectMap(source: ByteSource): Promise<Facts> {
  const bsp = await openBsp(source, runJobHere);
  const lumps = await bsp.readLumps([...SPACE_LUMPS, 'game', 'overlays']);
  // Built so that a map which cannot be played is refused here too.
  const space = await spaceJob.run({ lumps, fileName: source.name, isLit: bsp.hasLdr || bsp.hasHdr });
  const staticProps = countStaticProps(await readGameLump(bsp.source, lumps.game, STATIC_PROPS_ID, runJobHere));
  return {
    type: 'map',
    version: bsp.version,
    revision: bsp.revision,
    faces: countRecords(lumps.faces, FACE_BYTES),
    planes: countRecords(lumps.planes, 20),
    vertices: countRecords(lumps.vertices, 12),
    leafs: countRecords(lumps.leafs, leafBytes(lumps.leafs)),
    brushes: countRecords(lumps.brushes, 12),
    brushModels: countRecords(lumps.models, 48),
    displacements: countRecords(lumps.dispinfo, DISPINFO_BYTES),
    overlays: countRecords(lumps.overlays, OVERLAY_BYTES),
    entities: readEntities(lumps.entities).length,
    staticProps: staticProps.props,
    staticPropModels: staticProps.models.length,
    pakfileEntries: (await openPakfile(bsp.rawLump('pakfile'), runJobHere)).entryCount,
    materials: countRecords(lumps.texdata, 32),
    skyname: space.skyName ?? null,
    spawns: space.spawns.length,
    movement: space.movement ?? null,
    ...(await pictureFacts(bsp)),
    ldr: bsp.hasLdr,
    hdr: bsp.hasHdr,
    hasVis: bsp.rawLump('visibility').size > 0,
    lzma: bsp.hasLzma,
    l4d2Header: bsp.hasL4d2Header,
  };
}

/** Over the columns and rows from the first of each pair up to the second, to one decimal. */
function meanRgb({ width, data }: TextureLevel, [left, right]: number[], [top, bottom]: number[]): number[] {
  const sums = [0, 0, 0];
  for (let row = top; row < bottom; row++) {
    for (let at = (row * width + left) * 4; at < (row * width + right) * 4; at += 4) {
      for (let channel = 0; channel < 3; channel++) sums[channel] += data[at + channel];
    }
  }
  return sums.map((sum) => Math.round((sum * 10) / ((right - left) * (bottom - top))) / 10);
}

async function inspectTexture(source: ByteSource): Promise<Facts> {
  const { version, formatId, flags, frames, faces, levels } = await readVtf(source);
  const format = VTF_FORMATS[formatId];
  const picture = format.toRgba(levels[0]);
  const { width, height } = picture;
  const halves = (size: number) => [
    [0, size >> 1],
    [size >> 1, size],
  ];
  const hasQuadrants = width > 1 && height > 1;
  return {
    type: 'texture',
    version,
    format: format.name,
    width,
    height,
    mips: levels.length,
    frames,
    faces,
    flags,
    meanRgb: meanRgb(picture, [0, width], [0, height]),
    quadrantRgb: hasQuadrants
      ? halves(height).flatMap((rows) => halves(width).map((columns) => meanRgb(picture, columns, rows)))
      : null,
  };
}

async function inspectMaterial(source: ByteSource): Promise<Facts> {
  const vmt = await readVmt(source);
  const { shader, include, parameters } = vmt;
  const hints = slipsIn(vmt);
  return {
    type: 'material',
    shader,
    ...(include && { include }),
    parameters: Object.fromEntries(parameters),
    ...(hints.length > 0 && { hints }),
  };
}

function describeFiles(sizes: [path: string, size: number][]): Facts {
  const exts = new Map<string, number>();
  let bytes = 0;
  for (const [path, size] of sizes) {
    const extension = /\.([^./]*)$/.exec(path)?.[1] ?? '';
    exts.set(extension, (exts.get(extension) ?? 0) + 1);
    bytes += size;
  }
  return { entries: sizes.length, bytes, exts: Object.fromEntries(exts) };
}

async function inspectVpk(source: ByteSource): Promise<Facts> {
  const { version, entries } = await readVpkDirectory(source);
  const files = describeFiles([...entries].map(([path, { preload, length }]) => [path, preload.length + length]));
  return { type: 'archive', kind: 'vpk', version, ...files };
}

async function inspectGma(source: ByteSource): Promise<Facts> {
  const { version, name, entries } = await readGmaIndex(source);
  return {
    type: 'archive',
    kind: 'gma',
    version,
    name,
    ...describeFiles([...entries].map(([path, { size }]) => [path, size])),
  };
}

async function inspectZip(source: ByteSource): Promise<Facts> {
  const zip = await openZip(source, runJobHere);
  const sizes = (await zip.list('')).map(
    async (path): Promise<[string, number]> => [path, (await zip.open(path))!.size],
  );
  return { type: 'archive', kind: 'zip', ...describeFiles(await Promise.all(sizes)) };
}

const BY_ENDING = new Map([
  ['.vtf', inspectTexture],
  ['.vmt', inspectMaterial],
  ['.vpk', inspectVpk],
  ['.gma', inspectGma],
  ['.zip', inspectZip],
]);

/** Goes by what a file holds, and by its name where that does not tell. */
export async function inspectSourceFile(source: ByteSource): Promise<Facts> {
  const head = await source.read(0, 4);
  if (isVtf(head)) return inspectTexture(source);
  if (isVpk(head)) return inspectVpk(source);
  if (isGma(head)) return inspectGma(source);
  if (signatureOf(head) === 'VBSP') return inspectMap(source);
  return (BY_ENDING.get(source.name.slice(-4).toLowerCase()) ?? inspectMap)(source);
}
