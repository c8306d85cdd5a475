import type { Paint } from '../../../generate/paint.ts';
import type { Snapshot, TilePin } from '../design.ts';
import { colorOfMarker } from './colors.ts';
import { blankCanvas } from './tiles.ts';

// The pen of each of these counts in cells. `pixel` is the size of a screen pixel in cells.

type Pen = CanvasRenderingContext2D;

const INK = '#11151c';

/** Strokes on a 24 × 24 grid. */
export const MARKER_GLYPHS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    entry: 'M9.5 7.5l7 4.5-7 4.5z',
    exit: 'M9 18V6.5h8l-2 3 2 3H9',
    enemy: 'M8 8l8 8M16 8l-8 8',
    boss: 'M7 16V8.5l2.5 3L12 7l2.5 4.5 2.5-3V16z',
    loot: 'M12 7l4.5 5-4.5 5-4.5-5z',
    story: 'M7.5 8.5h9M7.5 12h9M7.5 15.5h5',
    key: 'M6 12a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M11 12h7v3',
    door: 'M8 11.5h8V17H8zM9.5 11.5V9a2.5 2.5 0 015 0v2.5',
    checkpoint: 'M7.5 12.5l3 3 6-7',
  }),
);

const washes = new WeakMap<Paint, { color: string; wash: HTMLCanvasElement; rim: Path2D }>();

function washOf(paint: Paint, color: string) {
  const known = washes.get(paint);
  if (known?.color === color) return known;
  const { width, height, values } = paint;
  const pen = blankCanvas(width, height);
  const image = pen.createImageData(width, height);
  const bytes = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const rim = new Path2D();
  const isPainted = (x: number, y: number) => x >= 0 && x < width && values[y * width + x] > 0;
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      if (isPainted(x, y)) image.data.set([...bytes, 60 + 195 * values[y * width + x]], (y * width + x) * 4);
      if (isPainted(x, y) !== isPainted(x - 1, y)) rim.rect(x, y, 0, 1);
      if (isPainted(x, y) !== isPainted(x, y - 1)) rim.rect(x, y, 1, 0);
    }
  }
  pen.putImageData(image, 0, 0);
  const made = { color, wash: pen.canvas, rim };
  washes.set(paint, made);
  return made;
}

export function drawPaint(
  pen: Pen,
  paint: Paint,
  color: string,
  { width, height }: { width: number; height: number },
  pixel: number,
  isInHand: boolean,
): void {
  const { wash, rim } = washOf(paint, color);
  pen.save();
  pen.scale(width / paint.width, height / paint.height);
  pen.imageSmoothingEnabled = false;
  pen.globalAlpha = isInHand ? 0.4 : 0.24;
  pen.drawImage(wash, 0, 0);
  pen.globalAlpha = isInHand ? 1 : 0.7;
  pen.strokeStyle = color;
  pen.lineWidth = ((isInHand ? 1.8 : 1.2) * pixel * paint.width) / width;
  pen.stroke(rim);
  pen.restore();
}

export function drawRoute(pen: Pen, { width, route }: Snapshot, pixel: number, step?: number): void {
  const middleOf = (cell: number) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5] as const;
  pen.lineJoin = pen.lineCap = 'round';
  const line = new Path2D();
  for (const cell of route) line.lineTo(...middleOf(cell));
  const thickness = Math.min(Math.max(0.13, 1.2 * pixel), 3 * pixel);
  for (const [color, times] of [
    ['#11151c88', 2.2],
    ['#fff', 1],
  ] as const) {
    pen.strokeStyle = color;
    pen.lineWidth = thickness * times;
    pen.stroke(line);
  }
  if (step === undefined || step >= route.length) return;
  pen.beginPath();
  pen.arc(...middleOf(route[step]), 8 * pixel, 0, 2 * Math.PI);
  pen.fillStyle = '#ffa630';
  pen.lineWidth = 2 * pixel;
  pen.fill();
  pen.stroke();
}

export function drawMarkers(pen: Pen, { markers }: Snapshot, pixel: number): void {
  const glyphs = new Map([...MARKER_GLYPHS].map(([kind, path]) => [kind, new Path2D(path)]));
  const isLarge = (kind: string) => Number(kind === 'entry' || kind === 'exit' || kind === 'boss');
  pen.lineJoin = pen.lineCap = 'round';
  for (const { kind, x, y, lock } of markers.toSorted((a, b) => isLarge(a.kind) - isLarge(b.kind))) {
    if (kind === 'door' && !lock) continue;
    const radius = Math.max(0.46, Math.min(5.5 * pixel, 0.8)) * (1 + 0.55 * isLarge(kind));
    pen.save();
    pen.translate(x + 0.5, y + 0.5);
    pen.scale(radius / 11, radius / 11);
    pen.beginPath();
    pen.arc(0, 0, 11, 0, 2 * Math.PI);
    pen.fillStyle = colorOfMarker(kind);
    pen.strokeStyle = INK;
    pen.lineWidth = 2.2;
    pen.fill();
    pen.stroke();
    pen.translate(-12, -12);
    if (radius > 4.5 * pixel && glyphs.has(kind)) pen.stroke(glyphs.get(kind)!);
    pen.restore();
  }
}

export function drawPins(pen: Pen, pins: readonly TilePin[], pixel: number): void {
  const [frames, heads] = [new Path2D(), new Path2D()];
  for (const {
    at: [x, y],
  } of pins) {
    frames.rect(x + 0.04, y + 0.04, 0.92, 0.92);
    heads.moveTo(x + 0.5, y);
    heads.lineTo(x + 1, y);
    heads.lineTo(x + 1, y + 0.5);
  }
  pen.fillStyle = pen.strokeStyle = '#ffa630';
  pen.lineWidth = 1.3 * pixel;
  pen.stroke(frames);
  pen.fill(heads);
}
