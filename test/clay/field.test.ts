import { expect, test } from 'vitest';
import { ClayField } from '../../src/layers/sdf/field.ts';

const ballAt = (n) => [n + 1, 2 + 7.5 * (n % 30), 2, 2 + 7.5 * Math.floor(n / 30), 0.8, 0];
const sampledIn = (field) => {
  const chunks = [];
  field.gather(chunks, field.bounds);
  return chunks.filter(({ pristine, samples }) => pristine || samples).length;
};

test('clay keeps samples for a bounded number of chunks, and gives the same values after dropping them', () => {
  const field = new ClayField(undefined, {}, 0.25);
  const balls = Array.from({ length: 700 }, (_, n) => ballAt(n));
  for (const ball of balls) field.add(ball);
  const readAll = () => balls.map(([, x, y, z]) => field.valueAt(x + 0.5, y, z));
  const first = readAll();
  for (const value of first) expect(value).toBeCloseTo(-0.3, 1);
  expect(sampledIn(field)).toBe(512);
  expect(readAll()).toEqual(first);
  field.remove(balls);
  expect(sampledIn(field)).toBe(0);
});
