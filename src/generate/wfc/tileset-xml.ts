import type { ByteSource } from '../../core/files.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { readXml, type XmlNode } from '../../core/xml.ts';
import { rulesFromPairs, type TileRules } from './tile-rules.ts';

/** The tiles of one of mxgmn's tileset files, with each way of turning one as a tile of its own. */
export interface XmlTileset {
  rules: TileRules;
  /** `variant` 0 to 3 is the picture turned left that often, and 4 to 7 are the mirrors of those. */
  tiles: { name: string; variant: number }[];
  /** Each variant has a picture of its own. */
  isUnique: boolean;
}

/** By variant: what it becomes when turned left, and when mirrored. */
const SYMMETRIES = new Map([
  ['X', { turn: [0], mirror: [0] }],
  ['I', { turn: [1, 0], mirror: [0, 1] }],
  ['\\', { turn: [1, 0], mirror: [1, 0] }],
  ['L', { turn: [1, 2, 3, 0], mirror: [1, 0, 3, 2] }],
  ['T', { turn: [1, 2, 3, 0], mirror: [0, 3, 2, 1] }],
  ['F', { turn: [1, 2, 3, 0, 7, 4, 5, 6], mirror: [4, 5, 6, 7, 0, 1, 2, 3] }],
]);

const listed = (root: XmlNode, name: string) => root.children(`${name}s`).flatMap((list) => list.children(name));

function nameOf(node: XmlNode): string {
  const name = node.attributes.name?.trim();
  if (!name) throw node.error(`This <${node.name}> needs a name.`);
  return name;
}

function findSubset(root: XmlNode, wanted: string): Set<string> {
  const subsets = listed(root, 'subset');
  const subset = subsets.find((node) => nameOf(node).toLowerCase() === wanted.trim().toLowerCase());
  if (!subset) throw root.error(describeUnknown('subset', wanted, subsets.map(nameOf)));
  return new Set(subset.children('tile').map(nameOf));
}

export async function readTilesetXml(source: ByteSource, subset?: string): Promise<XmlTileset> {
  const root = await readXml(source);
  const known = listed(root, 'tile');
  if (known.length === 0) throw root.error('A tileset has a <set> with <tiles> and <neighbors> in it.');
  const kept = subset === undefined ? undefined : findSubset(root, subset);
  const tiles: XmlTileset['tiles'] = [];
  const [weights, turned, mirrored]: number[][] = [[], [], []];
  const firsts = new Map<string, number | undefined>();
  for (const node of known) {
    const [name, first] = [nameOf(node), tiles.length];
    const { symmetry: letter = 'X', weight: written = '1' } = node.attributes;
    const symmetry = SYMMETRIES.get(letter.trim().toUpperCase());
    const weight = written.trim() === '' ? Number.NaN : Number(written);
    if (!symmetry) throw node.error(describeUnknown('symmetry', letter, [...SYMMETRIES.keys()]));
    if (!(weight >= 0 && weight < Infinity))
      throw node.error(`The weight of "${name}" should be a number of 0 or more, such as 0.5.`);
    if (firsts.has(name)) throw node.error(`There are two tiles called "${name}".`);
    firsts.set(name, !kept || kept.has(name) ? first : undefined);
    for (let variant = 0; variant < symmetry.turn.length && firsts.get(name) !== undefined; variant++) {
      tiles.push({ name, variant });
      weights.push(weight);
      turned.push(first + symmetry.turn[variant]);
      mirrored.push(first + symmetry.mirror[variant]);
    }
  }

  /** Undefined for a tile that the subset leaves out. */
  function tileOf(node: XmlNode, side: string): number | undefined {
    const written = node.attributes[side]?.trim() ?? '';
    const [, name, turns = '0'] = (!firsts.has(written) && /^(.*\S)\s+([0-7])$/.exec(written)) || [written, written];
    if (!firsts.has(name)) throw node.error(describeUnknown(`${side} tile`, written, [...firsts.keys()]));
    let tile = firsts.get(name);
    for (let turn = 0; tile !== undefined && turn < Number(turns) % 4; turn++) tile = turned[tile];
    return tile !== undefined && Number(turns) >= 4 ? mirrored[tile] : tile;
  }
  const [across, down]: [number, number][][] = [[], []];
  const halfTurned = (tile: number) => turned[turned[tile]];
  for (const node of listed(root, 'neighbor')) {
    const [left, right] = [tileOf(node, 'left'), tileOf(node, 'right')];
    if (left === undefined || right === undefined) continue;
    // A rule holds however the pair is turned or mirrored.
    for (const [a, b] of [
      [left, right],
      [halfTurned(right), halfTurned(left)],
    ]) {
      across.push([a, b], [mirrored[b], mirrored[a]]);
      down.push([turned[b], turned[a]], [mirrored[turned[b]], mirrored[turned[a]]]);
    }
  }
  const names = tiles.map(({ name, variant }) => `${name} ${variant}`);
  return {
    rules: rulesFromPairs(names, weights, [across, down]),
    tiles,
    isUnique: root.attributes.unique?.trim().toLowerCase() === 'true',
  };
}
