import { describe, expect, test } from 'vitest';
import { QualityGovernor } from '../../src/render/quality.ts';
import { capForBudget, dropMips, textureBytes } from '../../src/render/texture-budget.ts';
import { changeSettings, DEFAULT_VIEW_SETTINGS } from '../../src/render/view-settings.ts';

/** Plays on a machine whose frames take `cost(level, frame)` milliseconds, and gives each level that it was at. */
function play(seconds, cost) {
  const governor = new QualityGovernor();
  const levels = [governor.level];
  for (let now = 0, frame = 0; now < seconds * 1000; now += cost(governor.level, frame++)) {
    governor.frame(now);
    if (governor.level !== levels.at(-1)) levels.push(governor.level);
  }
  return levels;
}

describe('auto quality', () => {
  test.each([
    [144, ['medium', 'high']],
    [60, ['medium', 'high']],
    [50, ['medium']],
    [30, ['medium', 'low']],
    [1, ['medium', 'low']],
  ])('at %i frames a second', (rate, levels) => expect(play(120, () => 1000 / rate)).toEqual(levels));

  test('a level that is too slow is tried once more, a minute later, and then never', () => {
    const cost = (level) => (level === 'high' ? 35 : 16.7);
    expect(play(60, cost)).toEqual(['medium', 'high', 'medium']);
    expect(play(3600, cost)).toEqual(['medium', 'high', 'medium', 'high', 'medium']);
  });

  test('hitches, a slow start and a long absence change nothing', () => {
    expect(play(600, (_, frame) => (frame % 40 === 0 ? 400 : 20))).toEqual(['medium']);
    expect(play(60, (_, frame) => (frame < 14 ? 150 : 20))).toEqual(['medium']);
    expect(play(600, (_, frame) => (frame % 300 === 299 ? 60_000 : 20))).toEqual(['medium']);
  });

  test('frames with interruptions between them are not timed', () => {
    const governor = new QualityGovernor();
    for (let now = 0; now < 60_000; now += 100) {
      governor.frame(now);
      governor.interrupt();
    }
    expect(governor.level).toBe('medium');
  });
});

describe('the texture budget', () => {
  const chain = (format, side, count) => ({
    format,
    levels: Array.from({ length: count }, (_, n) => ({ width: side >> n, height: side >> n })),
  });

  test('bytes count mips, and DXT as the GPU holds it', () => {
    expect(textureBytes(chain('rgba8', 4, 1), 4096, true)).toBe(4 * (16 + 4 + 1));
    expect(textureBytes(chain('rgba8', 4, 1), 2, true)).toBe(4 * (4 + 1));
    expect(textureBytes(chain('dxt1', 16, 3), 4096, true)).toBe(8 * (16 + 4 + 1));
    expect(textureBytes(chain('dxt1', 16, 3), 8, false)).toBe(4 * (64 + 16));
  });

  test('the largest textures lose their mips first', () => {
    const textures = [chain('dxt5', 4096, 13), ...Array(20).fill(chain('dxt5', 512, 10))];
    expect([30e6, 20e6, 9e6, 7e6].map((budget) => capForBudget(textures, budget, 8192, true))).toEqual([
      8192, 2048, 1024, 256,
    ]);
  });

  test('a texture without mips is averaged down', () => {
    const data = Uint8Array.from([0, 40, 100, 100, 80, 120, 100, 100].flatMap((grey) => [grey, grey, grey, 255]));
    expect(dropMips({ format: 'rgba8', levels: [{ width: 4, height: 2, data }] }, 2).levels).toEqual([
      { width: 2, height: 1, data: Uint8Array.of(60, 60, 60, 255, 100, 100, 100, 255) },
    ]);
  });
});

test('a setting that does not exist, or a value that does not fit, is named', () => {
  expect(() => changeSettings(DEFAULT_VIEW_SETTINGS, { shadow: false })).toThrow('no setting "shadow"');
  expect(() => changeSettings(DEFAULT_VIEW_SETTINGS, { quality: 'ultra' })).toThrow('cannot be "ultra"');
  expect(changeSettings(DEFAULT_VIEW_SETTINGS, { fog: undefined })).toEqual(DEFAULT_VIEW_SETTINGS);
});
