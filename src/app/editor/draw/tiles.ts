import { hashCell } from '../../../core/hash.ts';
import { clamp } from '../../../core/math.ts';
import type { TileType } from '../../../generate/level.ts';
import { colorOfTile } from '../../../generate/level-picture.ts';
import { tilePicture } from '../../../generate/maps/level-art.ts';
import type { RulesFacts } from '../design.ts';

/** Pixels along the picture of a whole level. Phones refuse much larger canvases. */
const LONGEST_PICTURE = 3072;

/** A level, or a sketch of one, in which a cell that is not decided is −1. */
export interface Grid {
  width: number;
  height: number;
  cells: ArrayLike<number>;
  options?: ArrayLike<number>;
}

type Pen = CanvasRenderingContext2D;

const artOfType = new WeakMap<TileType, HTMLCanvasElement | undefined>();

export function blankCanvas(width: number, height: number): Pen {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
}

/** The designer's own picture of a tile, if it has one. */
export function artOf(type: TileType, { art }: RulesFacts): HTMLCanvasElement | undefined {
  if (art && !artOfType.has(type)) {
    const picture = tilePicture(art, type);
    const pen = picture && blankCanvas(picture.width, picture.height);
    pen?.putImageData(new ImageData(Uint8ClampedArray.from(picture!.data), picture!.width), 0, 0);
    artOfType.set(type, pen?.canvas);
  }
  return artOfType.get(type);
}

function box(pen: Pen, color: string, x: number, y: number, width = 1, height = 1): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

function disc(pen: Pen, color: string, x: number, y: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Forms that stand on the floor without filling their cell. `isAcross` says that there is a wall to the left. */
const FIGURES: Partial<
  Record<TileType['form'], (pen: Pen, color: string, x: number, y: number, isAcross: boolean) => void>
> = {
  pillar(pen, color, x, y) {
    disc(pen, '#0004', x + 0.57, y + 0.6, 0.4);
    disc(pen, color, x + 0.5, y + 0.5, 0.4);
    disc(pen, '#fff2', x + 0.46, y + 0.45, 0.26);
  },
  door: (pen, color, x, y, isAcross) =>
    isAcross ? box(pen, color, x, y + 0.3, 1, 0.4) : box(pen, color, x + 0.3, y, 0.4, 1),
  ladder(pen, color, x, y) {
    for (const rail of [0.18, 0.7]) box(pen, color, x + rail, y, 0.12, 1);
    for (const rung of [0.19, 0.69]) box(pen, color, x + 0.18, y + rung, 0.64, 0.12);
  },
};

/** A picture of the tiles, with about `side` pixels to a cell unless they have art. */
export function drawTiles({ width, height, cells, options }: Grid, facts: RulesFacts, side: number): HTMLCanvasElement {
  const { types, art } = facts;
  const wanted = art ? clamp(art.grid.tilewidth, side / 2, side * 2) : side;
  const pixels = Math.max(Math.floor(Math.min(wanted, LONGEST_PICTURE / Math.max(width, height))), 1);
  const pen = blankCanvas(width * pixels, height * pixels);
  pen.scale(pixels, pixels);
  pen.imageSmoothingEnabled = art !== undefined && pixels < art.grid.tilewidth;
  const colors = new Map<TileType, string>();
  const colorOf = (type: TileType) => colors.get(type) ?? colors.set(type, colorOfTile(type, types)).get(type)!;
  const floor = colorOf(types.find(({ form }) => form === 'floor') ?? types[0]);
  const isWall = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height || types[cells[y * width + x]]?.form === 'wall';
  const most = Array.from(options ?? []).reduce((a, b) => Math.max(a, b), 2);

  for (let cell = 0; cell < cells.length; cell++) {
    const [x, y, type] = [cell % width, Math.floor(cell / width), types[cells[cell]]];
    const picture = type && artOf(type, facts);
    if (picture) {
      pen.drawImage(picture, x, y, 1, 1);
    } else if (!type) {
      // The fewer tiles a cell may still hold, the brighter it glows.
      const nearness = options?.[cell] ? 1 - Math.log(options[cell]) / Math.log(most) : 0;
      const dot = 0.14 + 0.6 * nearness;
      box(pen, '#171c26', x, y);
      box(
        pen,
        nearness > 0.02 ? `rgb(255 166 48 / ${0.25 + 0.7 * nearness})` : '#2c3445',
        x + (1 - dot) / 2,
        y + (1 - dot) / 2,
        dot,
        dot,
      );
    } else if (pixels < 4) {
      box(pen, colorOf(type), x, y);
    } else {
      const figure = FIGURES[type.form];
      box(pen, figure ? floor : colorOf(type), x, y);
      box(pen, `rgb(0 0 0 / ${(hashCell(x, y, 0, 0) & 7) / 130})`, x, y);
      if (type.form !== 'wall') {
        if (isWall(x, y - 1)) box(pen, '#0003', x, y, 1, 0.28);
        if (isWall(x - 1, y)) box(pen, '#0002', x, y, 0.2, 1);
      } else if ([-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => !isWall(x + dx, y + dy)))) {
        box(pen, '#ffffff1c', x, y);
        if (!isWall(x, y - 1)) box(pen, '#fff2', x, y, 1, 0.14);
      }
      figure?.(pen, colorOf(type), x, y, isWall(x - 1, y));
    }
  }
  return pen.canvas;
}
