import { afterEach, expect, test, vi } from 'vitest';
import { Settings } from '../../src/app/settings.ts';

afterEach(() => vi.unstubAllGlobals());

test('classic water reaches the view, and is remembered', () => {
  const stored = new Map();
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  const settings = new Settings();
  expect(settings.view.value.waves).toBe(true);
  settings.chooseWater('classic');
  expect(settings.view.value.waves).toBe(false);
  expect(new Settings().view.value.waves).toBe(false);
});
