import { expect, test } from 'vitest';
import { compareBrightness, readCameraPath } from '../../src/engine/audit/index.ts';
import { bytesSource } from '../../src/engine/index.ts';

const read = (text) => readCameraPath(bytesSource('tour.yaml', Buffer.from(text)));

test('a flight passes through its keys with no jerk, and turns the short way', async () => {
  const { frames } = await read(`\ufeffversion: 1\r
fps: 100\r
keys:\r
  - { at: [0, 2, 0], look: [170, 0] }\r
  - { at: [4, 2, -1], look: [-170, 10], seconds: 1 }\r
  - { run: "setpos 1000 0 36;setang 0 -80 0", seconds: 3 }\r
`);
  expect(frames).toHaveLength(401);
  for (const [frame, eye] of [
    [0, [0, 2, 0]],
    [100, [4, 2, -1]],
    [400, [25.4, 2.54, 0]],
  ]) {
    expect(Object.values(frames[frame].eye)).toEqual(eye.map((part) => expect.closeTo(part, 9)));
  }
  expect(Math.min(...frames.map(({ yaw }) => Math.abs(yaw)))).toBeGreaterThan(2.96);
  const speeds = frames.slice(1).map(({ eye }, index) => (eye.x - frames[index].eye.x) * 100);
  expect(speeds[100]).toBeGreaterThan(4);
  expect(
    Math.max(speeds[0], speeds.at(-1), ...speeds.slice(1).map((speed, index) => Math.abs(speed - speeds[index]))),
  ).toBeLessThan(0.2);
});

test.each([
  ['keys: [{ look: [0, 0] }, { at: [1, 1, 1] }]', /tour\.yaml:2:.*needs "at"/],
  ['keys: [{ run: setpos 1 2 }, { at: [1, 1, 1] }]', /tour\.yaml:2:.*getpos/],
  ['keys: [{ at: [0, 0, 0] }, { seconds: 99999 }]', /limit is 99999/],
])('%s is refused', (keys, message) => expect(read(`version: 1\n${keys}`)).rejects.toThrow(message));

test('brightness is compared in linear light, region by region, at any size', () => {
  const picture = (width, height, grey) => ({
    width,
    height,
    data: Uint8Array.from({ length: width * height * 4 }, (_, at) =>
      grey(((at >> 2) % width) / width, (at >> 2) / width / height),
    ),
  });
  // 188 has half the light of 255.
  const { regions, ratio } = compareBrightness(
    picture(8, 6, (x, y) => (x >= 0.75 && y < 1 / 3 ? 188 : 255)),
    picture(40, 30, () => 255),
  );
  expect(regions[0][3]).toEqual({ ours: 188, reference: 255, ratio: expect.closeTo(0.503, 3) });
  expect(regions.flat().filter((region) => region.ratio === 1)).toHaveLength(11);
  expect(ratio).toBeCloseTo(1 - 0.497 / 12, 3);
});
