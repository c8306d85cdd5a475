export const [WIDTH, HEIGHT] = [320, 180];
export const EYE = 64 * 0.0254;
/** Pixels for each metre at one metre's distance, at a field of view of 90°. */
const FOCAL = HEIGHT / 2 / 0.75;

export const WHOLE = { x: 0, y: 0, halfWidth: WIDTH / 2, halfHeight: HEIGHT / 2 };

/** An area measured from the middle of the picture, with y up. */
export const area = (x, y, halfWidth = 2, halfHeight = halfWidth) => ({ x, y, halfWidth, halfHeight });

/** The area around a point of the world, as seen by a player who stands at the origin and looks along −Z. */
export function around([x, y, z], halfWidth = 2, halfHeight = halfWidth) {
  return area(Math.round((FOCAL * x) / -z), Math.round((FOCAL * (y - EYE)) / -z), halfWidth, halfHeight);
}

/** Each is `{ x, y, rgb }`. */
export function pixelsIn({ pixels }, { x, y, halfWidth, halfHeight } = WHOLE) {
  const found = [];
  for (let row = y - halfHeight; row < y + halfHeight; row++) {
    for (let column = x - halfWidth; column < x + halfWidth; column++) {
      if (Math.abs(column + 0.5) > WIDTH / 2 || Math.abs(row + 0.5) > HEIGHT / 2)
        throw new Error('Out of the picture.');
      const at = 4 * ((HEIGHT / 2 + row) * WIDTH + WIDTH / 2 + column);
      found.push({ x: column, y: row, rgb: [pixels[at], pixels[at + 1], pixels[at + 2]] });
    }
  }
  return found;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const brightness = (picture, where) => mean(pixelsIn(picture, where).map(({ rgb }) => mean(rgb)));

/** The pixels of `a` that differ from `b`'s by more than the tolerance, out of 255. */
export function changed(a, b, where = WHOLE, tolerance = 3) {
  const others = pixelsIn(b, where);
  return pixelsIn(a, where).filter(({ rgb }, n) =>
    rgb.some((part, k) => Math.abs(part - others[n].rgb[k]) > tolerance),
  );
}

export function extentOf(pixels) {
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { left, right, bottom, top, width: right - left + 1, height: top - bottom + 1 };
}
