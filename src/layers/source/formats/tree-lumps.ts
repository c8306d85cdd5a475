import { checkMapLimit } from '../map-limits.ts';
import { viewOf } from './bytes.ts';
import {
  checkIndex,
  checkRun,
  countRecords,
  damaged,
  type Lump,
  type Lumps,
  readFloats,
  readIndices,
  readRecords,
} from './lump.ts';

export const PLANE_FLOATS = 5;

/** `PLANE_FLOATS` per plane, starting with the normal and the distance. */
export function readPlanes(lump: Lump): Float32Array {
  return readFloats(lump, PLANE_FLOATS, 4);
}

export interface BrushModel {
  headNode: number;
  firstFace: number;
  faceCount: number;
}

/** The first is the world. */
export function readModels(lump: Lump): BrushModel[] {
  const models = readRecords(lump, 48, (view, at) => ({
    headNode: view.getInt32(at + 36, true),
    firstFace: view.getInt32(at + 40, true),
    faceCount: view.getInt32(at + 44, true),
  }));
  if (models.length === 0) throw damaged(lump, 'There is no world model.');
  return models;
}

export const BrushContents = {
  Solid: 0x1,
  Window: 0x2,
  Grate: 0x8,
  /** Water or slime. */
  Liquid: 0x30,
  Moveable: 0x4000,
  PlayerClip: 0x10000,
  Monster: 0x2000000,
  Ladder: 0x20000000,
} as const;

export interface MapBrush {
  firstSide: number;
  sideCount: number;
  contents: number;
}

export interface Brushes {
  brushes: MapBrush[];
  /** Four per side: the plane, the texinfo or −1, an unused number, and in the low byte whether it is a bevel. */
  sides: Int16Array;
}

export function readBrushes(
  lumps: Lumps<['brushes', 'brushsides']>,
  planeCount: number,
  texinfoCount: number,
): Brushes {
  const sideCount = countRecords(lumps.brushsides, 8);
  const sides = new Int16Array(lumps.brushsides.bytes.buffer, 0, sideCount * 4);
  for (let at = 0; at < sides.length; at += 4) {
    checkIndex(lumps.brushsides, sides[at] & 0xffff, planeCount, 'plane');
    if (sides[at + 1] !== -1) checkIndex(lumps.brushsides, sides[at + 1], texinfoCount, 'texinfo');
  }
  const brushes = readRecords(lumps.brushes, 12, (view, at) => {
    const brush = {
      firstSide: view.getInt32(at, true),
      sideCount: view.getInt32(at + 4, true),
      contents: view.getInt32(at + 8, true),
    };
    checkRun(lumps.brushes, brush.firstSide, brush.sideCount, sideCount, 'sides');
    return brush;
  });
  return { brushes, sides };
}

/** The partition of space. It has no cycles below any model's head node. */
export interface Tree {
  planes: Float32Array;
  /** Three per node: the plane, then the front and back child. A negative child is the leaf `~child`. */
  nodes: Int32Array;
  /** Six per leaf: least and greatest x, y, z. */
  leafBounds: Int16Array;
  /** Per leaf, 1 if it is inside the map and not solid. */
  leafIsOpen: Uint8Array;
  /** Per leaf; −1 outside the map and inside its walls. */
  leafClusters: Int16Array;
  /** Per leaf: which sealed part of the map it is in. */
  leafAreas: Uint16Array;
  worldNode: number;
}

export function leafBytes(leafs: Lump): number {
  return leafs.version === 0 ? 56 : 32;
}

export const TREE_LUMPS = ['nodes', 'leafs', 'leafbrushes', 'models'] as const;

/** Also lists the brushes of each model, in rising order. */
export function readTree(
  lumps: Lumps<typeof TREE_LUMPS>,
  planes: Float32Array,
  brushCount: number,
): { tree: Tree; modelBrushes: Uint32Array[] } {
  const leafBrushes = readIndices(lumps.leafbrushes, brushCount, 'brush');
  const stride = leafBytes(lumps.leafs);
  const leafCount = countRecords(lumps.leafs, stride);
  const leafs = viewOf(lumps.leafs.bytes);
  const leafBounds = new Int16Array(leafCount * 6);
  const leafIsOpen = new Uint8Array(leafCount);
  const leafClusters = new Int16Array(leafCount);
  const leafAreas = new Uint16Array(leafCount);
  for (let leaf = 0, at = 0; leaf < leafCount; leaf++, at += stride) {
    for (let part = 0; part < 6; part++) leafBounds[leaf * 6 + part] = leafs.getInt16(at + 8 + part * 2, true);
    leafIsOpen[leaf] =
      (leafs.getInt32(at, true) & BrushContents.Solid) === 0 && leafs.getInt16(at + 4, true) >= 0 ? 1 : 0;
    leafClusters[leaf] = leafIsOpen[leaf] ? leafs.getInt16(at + 4, true) : -1;
    leafAreas[leaf] = leafs.getUint16(at + 6, true) & 0x1ff;
    checkRun(
      lumps.leafs,
      leafs.getUint16(at + 24, true),
      leafs.getUint16(at + 26, true),
      leafBrushes.length,
      'brushes',
    );
  }

  const nodeCount = countRecords(lumps.nodes, 32);
  const nodeView = viewOf(lumps.nodes.bytes);
  const nodes = new Int32Array(nodeCount * 3);
  const checkChild = (lump: Lump, child: number) =>
    child < 0 ? ~checkIndex(lump, ~child, leafCount, 'leaf') : checkIndex(lump, child, nodeCount, 'node');
  for (let node = 0; node < nodeCount; node++) {
    nodes[node * 3] = checkIndex(
      lumps.nodes,
      nodeView.getInt32(node * 32, true),
      planes.length / PLANE_FLOATS,
      'plane',
    );
    nodes[node * 3 + 1] = checkChild(lumps.nodes, nodeView.getInt32(node * 32 + 4, true));
    nodes[node * 3 + 2] = checkChild(lumps.nodes, nodeView.getInt32(node * 32 + 8, true));
  }

  // Each holds the number, from 1, of the last model that reached it.
  const nodeOwner = new Uint32Array(nodeCount);
  const brushOwner = new Uint32Array(brushCount);
  let steps = 0;
  const models = readModels(lumps.models);
  const modelBrushes = models.map(({ headNode }, model) => {
    const found: number[] = [];
    const pending = [checkChild(lumps.models, headNode)];
    while (pending.length > 0) {
      const node = pending.pop()!;
      steps++;
      if (node >= 0) {
        if (nodeOwner[node] === model + 1) throw damaged(lumps.nodes, `Node ${node} is reached twice, as in a cycle.`);
        nodeOwner[node] = model + 1;
        pending.push(nodes[node * 3 + 1], nodes[node * 3 + 2]);
        continue;
      }
      const first = leafs.getUint16(~node * stride + 24, true);
      const end = first + leafs.getUint16(~node * stride + 26, true);
      // Models can share nodes, and leafs their lists.
      steps += end - first;
      checkMapLimit(lumps.nodes, steps, 'nodes and brushes in its trees');
      for (let at = first; at < end; at++) {
        if (brushOwner[leafBrushes[at]] !== model + 1) found.push(leafBrushes[at]);
        brushOwner[leafBrushes[at]] = model + 1;
      }
    }
    return new Uint32Array(found).sort();
  });
  return {
    tree: { planes, nodes, leafBounds, leafIsOpen, leafClusters, leafAreas, worldNode: models[0].headNode },
    modelBrushes,
  };
}

/** The leaf of the world that holds a point in Source's space. */
export function findLeaf({ planes, nodes, worldNode }: Tree, x: number, y: number, z: number): number {
  let node = worldNode;
  while (node >= 0) {
    const at = nodes[node * 3] * PLANE_FLOATS;
    const isInFront = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z >= planes[at + 3];
    node = nodes[node * 3 + (isInFront ? 1 : 2)];
  }
  return ~node;
}
