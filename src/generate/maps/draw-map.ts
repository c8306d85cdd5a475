import type { Picture } from '../../core/png.ts';
import type { Level } from '../level.ts';
import { drawLevel as drawSquares, MARKER_COLORS } from '../level-picture.ts';
import { bytesOfColor, drawLayers } from './level-art.ts';
import { cellCorner } from './tile-map.ts';

const OUTLINE = [20, 20, 28, 255];

/** A level in its designer's art, with a dot for each marker. Without art, each tile is a square of `side` pixels. */
export function drawLevel(level: Level, side?: number): Picture {
  const { art, types, cells, markers } = level;
  if (!art || Object.keys(art.images).length === 0) return drawSquares(level, side);
  const { grid } = art;
  const idAt = (cell: number, layer: number) => types[cells[cell]].ids?.[layer] ?? 0;
  const { width, height, data, scale } = drawLayers(art, [level.width, level.height], idAt);
  const radius = Math.max(2, 0.36 * scale * Math.min(grid.tilewidth, grid.tileheight));
  for (const { kind, x: column, y: row, lock } of markers) {
    const color = bytesOfColor(MARKER_COLORS.get(lock ? 'key' : kind) ?? '#888888');
    const [left, top] = cellCorner(grid, column, row, level.height);
    const [across, down] = [(left + grid.tilewidth / 2) * scale, (top + grid.tileheight / 2) * scale];
    for (let y = Math.max(0, Math.floor(down - radius)); y < Math.min(height, down + radius); y++) {
      for (let x = Math.max(0, Math.floor(across - radius)); x < Math.min(width, across + radius); x++) {
        const [u, v] = [(x + 0.5 - across) / radius, (y + 0.5 - down) / radius];
        if (u * u + v * v <= 1) data.set(u * u + v * v < 0.55 ? color : OUTLINE, (y * width + x) * 4);
      }
    }
  }
  return { width, height, data };
}
