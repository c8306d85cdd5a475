import { describe, expect, test } from 'vitest';
import {
  findSurfaceKind,
  LOOP_NAMES,
  renderLoop,
  renderSound,
  SAMPLE_RATE,
  SOUND_NAMES,
} from '../../src/assets/sounds/index.ts';
import { Track } from '../../src/assets/sounds/track.ts';

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const strength = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
const changes = (samples) => samples.subarray(1).map((sample, n) => sample - samples[n]);
/** The pitch of the sine wave that changes as fast, for its strength. */
const brightness = (samples) => (Math.asin(strength(changes(samples)) / strength(samples) / 2) * SAMPLE_RATE) / Math.PI;
const after = (samples, seconds) => samples.subarray(seconds * SAMPLE_RATE);

test('a tone has its pitch and decay', () => {
  const samples = new Track(1, 1).tone({ from: 1000, decay: 0.2 }).finish();
  const around = (seconds) => after(samples, seconds).subarray(0, 640);
  expect(brightness(samples)).toBeCloseTo(1000, -1);
  expect(strength(around(0.5)) / strength(around(0.3))).toBeCloseTo(Math.exp(-1), 2);
});

test('narrow noise lies at its pitch', () => {
  expect(brightness(new Track(1, 1).noise({ from: 2000, decay: 1, focus: 30 }).finish()) / 2000).toBeCloseTo(1, 1);
});

test.each(SOUND_NAMES)('%s starts in silence, never clips and has died away by its end', (name) => {
  const samples = renderSound(name, 2);
  expect([samples[0], samples.at(-1)].map(Math.abs)).toEqual([0, 0]);
  expect(peak(samples)).toBeCloseTo(0.9, 5);
  expect(peak(samples.subarray(-0.04 * SAMPLE_RATE))).toBeLessThan(0.03);
});

test('a seed gives one take, and another seed another', () => {
  expect(renderSound('impact/wood', 1)).toEqual(renderSound('impact/wood', 1));
  expect(renderSound('impact/wood', 1)).not.toEqual(renderSound('impact/wood', 2));
});

test('glass is brighter than wood, and wood than rubber; metal rings on where stone has stopped', () => {
  const [glass, wood, rubber, metal, stone] = ['glass', 'wood', 'rubber', 'metal', 'stone'].map((kind) =>
    renderSound(`impact/${kind}`, 0),
  );
  expect(brightness(glass)).toBeGreaterThan(2 * brightness(wood));
  expect(brightness(wood)).toBeGreaterThan(1.5 * brightness(rubber));
  expect(peak(after(metal, 0.2))).toBeGreaterThan(20 * peak(after(stone, 0.2)));
});

test.each(LOOP_NAMES)('the loop %s has no seam', (name) => {
  const samples = renderLoop(name);
  const kink = (part) => peak(changes(changes(part)));
  expect(kink(Float32Array.of(...samples.subarray(-3), ...samples.subarray(0, 3)))).toBeLessThan(kink(samples));
  expect(strength(samples.subarray(0, 3200))).toBeGreaterThan(0.6 * strength(samples));
});

describe('materials', () => {
  test.each([
    ['timber', 'wood'],
    ['paving', 'stone'],
    ['leaves', 'grass'],
    ['sand', 'dirt'],
    ['CONCRETE\\ConcreteFloor037A', 'stone'],
    ['metal/metalgrate013a', 'metal'],
    ['nature/blenddirtgrass001a', 'grass'],
    ['nature/sandstone02', 'stone'],
    ['de_nuke/wood/floor01', 'wood'],
    ['concrete/carpet_red', 'cloth'],
    ['tools/toolsnodraw', undefined],
    ['', undefined],
  ])('%j sounds like %s', (material, kind) => expect(findSurfaceKind(material)).toBe(kind));
});
