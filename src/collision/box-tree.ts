/** A bounding volume hierarchy with one item in each leaf. Node 0 is the root. */
export interface BoxTree {
  /** Six numbers per node: the least x, y, z, then the greatest. */
  readonly bounds: Float64Array;
  /** Per node: the first of its two adjacent children or, in a leaf, `~item`. Empty if there are no items. */
  readonly links: Int32Array;
}

const BINS = 12;
/** Items can be split by their centre on each axis or by their size, which keeps a map's huge floors apart from its detail. */
const KEYS = 4;
/** Up to this many items are split along their widest axis alone. Most nodes are that small, and gain little from a search. */
const FEW = 24;
/** Below this depth nodes split by count, so no input can make the tree deeper than `MAX_TREE_DEPTH`. */
const MAX_AREA_SPLIT_DEPTH = 48;
export const MAX_TREE_DEPTH = MAX_AREA_SPLIT_DEPTH + 32;

const _bins = new Float64Array(BINS * 6);
const _binCounts = new Int32Array(BINS);
const _costsAbove = new Float64Array(BINS);
const _running = new Float64Array(6);

function clearBox(boxes: Float64Array, at: number): void {
  boxes[at] = boxes[(at + 1) | 0] = boxes[(at + 2) | 0] = Infinity;
  boxes[(at + 3) | 0] = boxes[(at + 4) | 0] = boxes[(at + 5) | 0] = -Infinity;
}

/** Written out, since V8 unrolls no loop, and building a tree is little but this. */
function growBox(boxes: Float64Array, at: number, others: Float64Array, other: number): void {
  if (others[other] < boxes[at]) boxes[at] = others[other];
  if (others[(other + 1) | 0] < boxes[(at + 1) | 0]) boxes[(at + 1) | 0] = others[(other + 1) | 0];
  if (others[(other + 2) | 0] < boxes[(at + 2) | 0]) boxes[(at + 2) | 0] = others[(other + 2) | 0];
  if (others[(other + 3) | 0] > boxes[(at + 3) | 0]) boxes[(at + 3) | 0] = others[(other + 3) | 0];
  if (others[(other + 4) | 0] > boxes[(at + 4) | 0]) boxes[(at + 4) | 0] = others[(other + 4) | 0];
  if (others[(other + 5) | 0] > boxes[(at + 5) | 0]) boxes[(at + 5) | 0] = others[(other + 5) | 0];
}

function halfArea(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

function widestAxis(keys: Float64Array, items: Int32Array, start: number, end: number): number {
  let widest = 0;
  let most = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const key = keys[items[i] * KEYS + axis];
      if (key < low) low = key;
      if (key > high) high = key;
    }
    if (high - low > most) {
      most = high - low;
      widest = axis;
    }
  }
  return widest;
}

/** Reorders `items[start…end)` about the split of least surface area and gives its place, or `start` if there is none. */
function splitByArea(boxes: Float64Array, keys: Float64Array, items: Int32Array, start: number, end: number): number {
  let leastCost = Infinity;
  let bestAxis = -1;
  let bestLow = 0;
  let bestScale = 0;
  let bestBin = 0;
  const only = end - start <= FEW ? widestAxis(keys, items, start, end) : -1;
  for (let axis = 0; axis < KEYS; axis++) {
    if (only >= 0 && axis !== only) continue;
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const key = keys[items[i] * KEYS + axis];
      if (key < low) low = key;
      if (key > high) high = key;
    }
    if (!(high > low)) continue;

    const bins = Math.min(BINS, end - start);
    const binScale = (bins - 1e-6) / (high - low);
    for (let bin = 0; bin < bins; bin++) {
      clearBox(_bins, bin * 6);
      _binCounts[bin] = 0;
    }
    for (let i = start; i < end; i++) {
      const bin = ((keys[items[i] * KEYS + axis] - low) * binScale) | 0;
      _binCounts[bin]++;
      growBox(_bins, bin * 6, boxes, items[i] * 6);
    }
    clearBox(_running, 0);
    for (let bin = bins - 1, count = 0; bin > 0; bin--) {
      if (_binCounts[bin] > 0) growBox(_running, 0, _bins, bin * 6);
      count += _binCounts[bin];
      _costsAbove[bin] = halfArea(_running) * count;
    }
    clearBox(_running, 0);
    for (let bin = 1, count = 0; bin < bins; bin++) {
      if (_binCounts[bin - 1] === 0) continue;
      growBox(_running, 0, _bins, (bin - 1) * 6);
      count += _binCounts[bin - 1];
      const cost = halfArea(_running) * count + _costsAbove[bin];
      if (cost < leastCost) {
        leastCost = cost;
        bestAxis = axis;
        bestLow = low;
        bestScale = binScale;
        bestBin = bin;
      }
    }
  }

  let middle = start;
  for (let i = start; bestAxis >= 0 && i < end; i++) {
    const item = items[i];
    if ((keys[item * KEYS + bestAxis] - bestLow) * bestScale < bestBin) {
      items[i] = items[middle];
      items[middle++] = item;
    }
  }
  return middle;
}

/** `boxes` holds six numbers per item. Items whose box is inside out or not finite are left out. */
export function buildBoxTree(boxes: Float64Array): BoxTree {
  const items = new Int32Array(boxes.length / 6);
  const keys = new Float64Array(items.length * KEYS);
  let count = 0;
  for (let item = 0; item < items.length; item++) {
    let sound = true;
    for (let axis = 0; axis < 3; axis++) {
      const size = boxes[item * 6 + 3 + axis] - boxes[item * 6 + axis];
      sound &&= size >= 0 && size < 1e30;
      keys[item * KEYS + axis] = boxes[item * 6 + axis] + size / 2;
      keys[item * KEYS + 3] += size;
    }
    if (sound) items[count++] = item;
  }
  const links = new Int32Array(Math.max(0, count * 2 - 1));
  const bounds = new Float64Array(links.length * 6);
  let nodes = 1;

  const build = (node: number, start: number, end: number, depth: number): void => {
    clearBox(bounds, node * 6);
    if (end - start === 1) {
      links[node] = ~items[start];
      growBox(bounds, node * 6, boxes, items[start] * 6);
      return;
    }
    let middle = end - start > 2 && depth < MAX_AREA_SPLIT_DEPTH ? splitByArea(boxes, keys, items, start, end) : start;
    if (middle === start || middle === end) middle = (start + end) >> 1;
    const child = nodes;
    nodes += 2;
    links[node] = child;
    build(child, start, middle, depth + 1);
    build(child + 1, middle, end, depth + 1);
    growBox(bounds, node * 6, bounds, child * 6);
    growBox(bounds, node * 6, bounds, child * 6 + 6);
  };
  if (count > 0) build(0, 0, count, 0);
  return { bounds, links };
}
