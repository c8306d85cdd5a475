import type { Picture } from '../core/png.ts';
import type { Level, TileType } from './level.ts';

export const MARKER_COLORS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    entry: '#3ddc6e',
    exit: '#3aa0ff',
    enemy: '#f0443a',
    boss: '#c22bd6',
    loot: '#ffcf33',
    story: '#ffffff',
    key: '#ff8c1a',
    checkpoint: '#22d3c5',
  }),
);

export function colorOfTile({ color, walkable, like }: TileType, types: readonly TileType[]): string {
  return color ?? types.find(({ name }) => name === like)?.color ?? (walkable ? '#b8ad98' : '#2b2d3a');
}

/** Each tile as a square of its colour, with a dot for each marker. */
export function drawLevel({ width: columns, height: rows, types, cells, markers }: Level, side = 8): Picture {
  const [width, height] = [columns * side, rows * side];
  const data = new Uint8Array(width * height * 4);
  const bytesOf = (color: string) => [...[1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16)), 255];
  const fill = (column: number, row: number, bytes: number[], radius: number) => {
    for (let at = 0; at < side * side; at++) {
      const [x, y] = [at % side, Math.floor(at / side)];
      const [u, v] = [(x + 0.5) / side - 0.5, (y + 0.5) / side - 0.5];
      if (u * u + v * v <= radius * radius) data.set(bytes, ((row * side + y) * width + column * side + x) * 4);
    }
  };
  const colors = types.map((type) => bytesOf(colorOfTile(type, types)));
  cells.forEach((type, cell) => void fill(cell % columns, Math.floor(cell / columns), colors[type], 1));
  for (const { kind, x, y, lock } of markers)
    if (kind !== 'door' || lock) fill(x, y, bytesOf(MARKER_COLORS.get(lock ? 'key' : kind) ?? '#888888'), 0.42);
  return { width, height, data };
}
