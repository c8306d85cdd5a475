import { Contents } from '../../collision/contents.ts';
import type { BrushSet } from '../../collision/solid-data.ts';
import { damaged, type Lump } from './formats/lump.ts';
import { SurfaceFlag, type Textures } from './formats/texture-lumps.ts';
import { BrushContents, type Brushes, type MapBrush, PLANE_FLOATS } from './formats/tree-lumps.ts';
import { placeBox, placePlane } from './frame.ts';
import { checkMapLimit } from './map-limits.ts';
import type { Filling, Placement } from './placements.ts';

export interface MapBrushes extends Brushes {
  lump: Lump;
  planes: Float32Array;
  textures: Textures;
  /** Per model, indices into `brushes`. */
  modelBrushes: readonly Uint32Array[];
}

const BLOCKS_ALL = BrushContents.Solid | BrushContents.Window | BrushContents.Moveable | BrushContents.Monster;

export function fromBrushContents(bits: number): number {
  return (
    (bits & BLOCKS_ALL ? Contents.Solid : 0) |
    (bits & BrushContents.Grate ? Contents.BlocksPlayers | Contents.BlocksProps : 0) |
    (bits & BrushContents.PlayerClip ? Contents.BlocksPlayers : 0) |
    (bits & BrushContents.Liquid ? Contents.Water : 0) |
    (bits & BrushContents.Ladder ? Contents.Ladder : 0)
  );
}

/** An index into the texdata, or their count for a side with no material. */
export function materialOf({ texdata, texdataOf }: Textures, texinfo: number): number {
  return texinfo < 0 || texdataOf[texinfo] < 0 ? texdata.length : texdataOf[texinfo];
}

function hasOnlyToolTextures({ sides, textures }: MapBrushes, { firstSide, sideCount }: MapBrush): boolean {
  for (let side = firstSide; side < firstSide + sideCount; side++) {
    if (textures.texdata[materialOf(textures, sides[side * 4 + 1])]?.name.startsWith('tools/') === false) return false;
  }
  return true;
}

function contentsOf(map: MapBrushes, brush: MapBrush, filling: Filling): number {
  if (filling === 'volume') return Contents.Solid;
  // A brush that stops nothing still counts towards its entity's size.
  if (filling === 'anyBrushes') return fromBrushContents(brush.contents) || Contents.Water;
  if (filling === 'water') return Contents.Water;
  if (filling === 'propClip') return Contents.BlocksProps;
  if (filling === 'ladder') return Contents.Ladder | Contents.BlocksPlayers;
  if (filling === 'unlessTools' && hasOnlyToolTextures(map, brush)) return Contents.Empty;
  return fromBrushContents(brush.contents);
}

/** In units: a lean too small to change the main part of a 32-bit normal, over the width of a whole map. */
const LEANING_SLACK = 16;

/** The compiler gives every brush its six axial planes, as bevels where it has no such side. */
function readAxialBox(box: Float64Array, { sides, planes, lump }: MapBrushes, brush: MapBrush): void {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = -Infinity;
    box[3 + axis] = Infinity;
  }
  for (let side = brush.firstSide; side < brush.firstSide + brush.sideCount; side++) {
    const at = (sides[side * 4] & 0xffff) * PLANE_FLOATS;
    for (let axis = 0; axis < 3; axis++) {
      const part = planes[at + axis];
      // The compiler takes a side that leans very slightly for an axial one, and adds no bevel beside it.
      const isAxial = planes[at + ((axis + 1) % 3)] === 0 && planes[at + ((axis + 2) % 3)] === 0;
      const slack = isAxial ? 0 : LEANING_SLACK;
      if (part === 1) box[3 + axis] = Math.min(box[3 + axis], planes[at + 3] + slack);
      if (part === -1) box[axis] = Math.max(box[axis], -planes[at + 3] - slack);
    }
  }
  for (let at = 0; at < 6; at++) {
    if (!Number.isFinite(box[at])) throw damaged(lump, 'A brush is open on one side.');
  }
}

export function placeBrushes(map: MapBrushes, placements: readonly Placement[]): BrushSet {
  const { brushes, sides, modelBrushes, textures } = map;
  const filled = placements.filter(({ filling }) => filling !== 'nothing');
  let brushRoom = 0;
  let sideRoom = 0;
  for (const { model } of filled) {
    brushRoom += modelBrushes[model].length;
    for (const index of modelBrushes[model]) sideRoom += Math.max(1, brushes[index].sideCount);
    checkMapLimit(map.lump, sideRoom, 'brush sides');
  }

  const bounds = new Float64Array(brushRoom * 6);
  const firstPlane = new Uint32Array(brushRoom + 1);
  const contents = new Uint16Array(brushRoom);
  const planes = new Float64Array(sideRoom * 4);
  const planeMaterials = new Uint16Array(sideRoom);
  const box = new Float64Array(6);
  let count = 0;
  let planeCount = 0;
  for (const { model, frame, filling } of filled) {
    for (const index of modelBrushes[model]) {
      const brush = brushes[index];
      contents[count] = brush.sideCount === 0 ? Contents.Empty : contentsOf(map, brush, filling);
      if (contents[count] === Contents.Empty) continue;
      readAxialBox(box, map, brush);
      placeBox(bounds, count * 6, frame, box);
      for (let at = brush.firstSide * 4; at < (brush.firstSide + brush.sideCount) * 4; at += 4) {
        const isBevel = (sides[at + 3] & 0xff) !== 0;
        if (isBevel) continue;
        if (!placePlane(planes, planeCount * 4, frame, map.planes, (sides[at] & 0xffff) * PLANE_FLOATS)) {
          throw damaged(map.lump, 'A side of a brush has no direction.');
        }
        planeMaterials[planeCount++] = materialOf(textures, sides[at + 1]);
      }
      firstPlane[++count] = planeCount;
    }
  }
  return {
    bounds: bounds.subarray(0, count * 6),
    firstPlane: firstPlane.subarray(0, count + 1),
    planes: planes.subarray(0, planeCount * 4),
    planeMaterials: planeMaterials.subarray(0, planeCount),
    contents: contents.subarray(0, count),
  };
}

/**
 * The materials that light passes, whether or not their textures can be had. One such side makes a whole brush a
 * window or a grate, so only brushes with a single material tell, and any use on an opaque brush speaks against.
 */
export function findSeeThroughMaterials({ brushes, sides, textures, lump }: MapBrushes): Set<string> {
  const { texdata, flags } = textures;
  const isOpaque = new Uint8Array(texdata.length + 1);
  const candidates = new Set<number>();
  let seen = 0;
  for (const { firstSide, sideCount, contents } of brushes) {
    seen += sideCount;
    checkMapLimit(lump, seen, 'brush sides');
    const isSeeThrough = (contents & (BrushContents.Window | BrushContents.Grate)) !== 0;
    if (!isSeeThrough && (contents & BrushContents.Solid) === 0) continue;
    let only: number | undefined;
    for (let side = firstSide; side < firstSide + sideCount; side++) {
      const texinfo = sides[side * 4 + 1];
      if (texinfo < 0 || flags[texinfo] & SurfaceFlag.Hidden) continue;
      const material = materialOf(textures, texinfo);
      if (isSeeThrough) only = only === undefined || only === material ? material : -1;
      else isOpaque[material] = 1;
    }
    if (only !== undefined) candidates.add(only);
  }
  return new Set(texdata.filter((_, index) => candidates.has(index) && !isOpaque[index]).map(({ name }) => name));
}
