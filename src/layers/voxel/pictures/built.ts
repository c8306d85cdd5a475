import { stones } from './ground.ts';
import { grain, type Painter, patches, SIDE, span, wrap } from './tile.ts';

const LAST = SIDE - 1;
const fromEdge = (x: number, y: number) => Math.min(x, y, LAST - x, LAST - y);
/** Light on a frame's upper left, and shade on its lower right. */
const bevel = (x: number, y: number) => (x + y < LAST ? 1 : -1);

/** Courses of blocks, each row moved along by half of one. */
const bond =
  (hex: number, mortar: number, width: number, height: number, variety: number): Painter =>
  (x, y) => {
    const row = Math.floor(y / height);
    const along = wrap(x + (row % 2) * (width / 2));
    const [u, v] = [along % width, y % height];
    if (u === width - 1 || v === height - 1) return [mortar, 0.05 * grain(x, y, 1)];
    const edge = u === 0 || v === 0 ? 0.09 : u === width - 2 || v === height - 2 ? -0.09 : 0;
    const own = variety * grain(Math.floor(along / width), row, 2);
    return [hex, edge + own + 0.04 * patches(x, y, 8, 8, 3) + 0.025 * grain(x, y, 4)];
  };

const planks =
  (hex: number): Painter =>
  (x, y) => {
    const [row, v] = [y >> 3, y & 7];
    const u = wrap(x + [3, 19, 11, 26][row]);
    if (v === 7 || u === 0) return [hex, v === 7 ? -0.33 : -0.22];
    if ((u === 2 || u === 30) && v === 3) return [hex, -0.28];
    return [hex, (v === 0 ? 0.07 : 0) + 0.06 * grain(0, row, 5) + 0.07 * patches(u, y, 3, 32, 6)];
  };

const pane =
  (hex: number, frame: number, alpha: number): Painter =>
  (x, y) => {
    if (fromEdge(x, y) === 0) return [frame, 0, 0.9];
    const isGleam = [11, 12, 13, 16].includes(x + y) || (x + y === 50 && fromEdge(x, y) > 2);
    return isGleam && fromEdge(x, y) > 1 ? [0xffffff, 0, alpha + 0.22] : [hex, 0, alpha];
  };

export const BUILT: Record<string, Painter> = {
  cobblestone: stones(0x7b7c7e, 4, 0.9, 0.1, 52),
  stone_brick: bond(0x83868a, 0x55585e, 16, 8, 0.06),
  brick: bond(0xa5503a, 0xbfae9a, 16, 8, 0.12),
  sandstone(x, y) {
    const layer = wrap(y + Math.round(1.3 * patches(x, y, 4, 2, 7)));
    return [0xd6c086, (layer % 11 === 9 ? -0.1 : 0) + 0.05 * grain(0, layer >> 1, 8) + 0.025 * grain(x, y, 9)];
  },
  sandstone_top: (x, y) => [0xd6c086, 0.04 * patches(x, y, 4, 4, 10) + 0.03 * grain(x, y, 11)],
  planks: planks(0xb88c54),
  dark_planks: planks(0x64452b),
  marble(x, y) {
    const vein =
      Math.abs((wrap(x + y + 5 * patches(x, y, 3, 3, 12)) % 16) - 8) / 12 + 0.09 * (1 + patches(x, y, 4, 4, 13)) - 0.06;
    return [0xe6e3dc, fromEdge(x, y) === 0 ? 0.04 * bevel(x, y) - 0.04 : vein < 0.05 ? -0.1 : vein < 0.14 ? -0.05 : 0];
  },
  metal(x, y) {
    const rivet = span(Math.abs(x - 15.5) - 11, Math.abs(y - 15.5) - 11);
    if (rivet < 1.7) return [0xb9bec4, y % 22 < 5 ? 0.15 : -0.28];
    return [0xb9bec4, fromEdge(x, y) === 0 ? 0.17 * bevel(x, y) - 0.07 : 0.04 * patches(x, y, 2, 32, 14)];
  },
  glass: pane(0xcfe8ee, 0xdcecf0, 0.12),
  plain_glass: pane(0xffffff, 0xffffff, 0.5),
  lamp(x, y) {
    const [dx, dy] = [Math.abs(x - 15.5), Math.abs(y - 15.5)];
    if (fromEdge(x, y) < 2 || dx + dy > 23) return [0x5a4028, fromEdge(x, y) === 0 ? -0.15 : 0.1];
    if (Math.abs(dx + dy - 14) < 0.6) return [0xc98f45];
    return [dx + dy < 7 ? 0xfff3cf : dx + dy < 14 ? 0xffe2a0 : 0xffc774];
  },
};
