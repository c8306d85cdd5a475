import { afterEach, expect, test, vi } from 'vitest';
import { Completion } from '../../src/app/console/completion.ts';
import { GameConsole } from '../../src/app/console/game-console.ts';
import { History } from '../../src/app/console/history.ts';
import { Settings } from '../../src/app/settings.ts';
import { VIEW_SWITCHES } from '../../src/render/view-settings.ts';
import { isPageStatement } from '../../src/server/page-settings.ts';

afterEach(() => vi.unstubAllGlobals());

test('Tab fills in what the choices share, then cycles through them', () => {
  const lines = ['setang', 'setpos', 'spawn'];
  const completion = new Completion((text) => lines.filter((line) => line.startsWith(text)));
  expect([completion.next('sp'), completion.next('x')]).toEqual(['spawn ', 'x']);
  let text = 'se';
  expect(Array.from({ length: 4 }, () => (text = completion.next(text)))).toEqual([
    'set',
    'setang',
    'setpos',
    'setang',
  ]);
  expect(completion.next(text, -1)).toBe('setpos');
});

test.each([
  ['blocked', { getItem: () => expect.unreachable(), setItem: () => expect.unreachable() }],
  ['holding something else', { getItem: () => '{"a":1}', setItem() {} }],
])('history works with storage %s, and keeps the unfinished line', (_, storage) => {
  vi.stubGlobal('localStorage', storage);
  const history = new History();
  for (const line of ['a', 'b', 'a']) history.add(line);
  let text = 'draft';
  expect([-1, -1, -1, 1, 1, 1].map((step) => (text = history.browse(step, text)))).toEqual([
    ...['a', 'b', 'b'],
    ...['a', 'draft', 'draft'],
  ]);
});

test("the page's own commands stay in the page, and the rest of the line goes on", () => {
  const sent = [];
  const missing = () => [{ kind: 'texture', path: 'a.vtf', problem: 'It is cut short.' }];
  const host = { settings: new Settings(), complete: () => [], missing, send: (line) => sent.push(line) };
  const model = new GameConsole(host);
  const answer = (line) => {
    model.run(line);
    return model.entries.value.at(-1);
  };

  answer('FOV 90;setpos 1 2 3;setang 0 0 0');
  expect([host.settings.fov.value, sent]).toEqual([90, ['setpos 1 2 3;setang 0 0 0']]);
  for (const bad of ['fov 500', 'fov wide', 'sensitivity -1', 'quality best', 'r_fog 2', 'r_fgo 0'])
    expect(answer(bad).kind, bad).toBe('failure');
  expect(answer('fov').text).toBe('fov 90');
  expect(answer('missing').text).toBe('texture a.vtf: It is cut short.');
  expect(answer('clear')).toBeUndefined();
  expect(sent).toHaveLength(1);
});

test('every switch of the view is a command, which sim knows to pass over', () => {
  const settings = new Settings();
  const model = new GameConsole({ settings, complete: () => [], send: () => expect.unreachable() });
  for (const [key, { variable, default: usual }] of Object.entries(VIEW_SWITCHES)) {
    model.run(variable);
    expect(settings.view.value[key]).toBe(!usual);
    model.run(`${variable.toUpperCase()} "${Number(usual)}"`);
    expect([settings.view.value[key], isPageStatement(`${variable} 1`)]).toEqual([usual, true]);
  }
  expect(model.completion.next('quality m')).toBe('quality medium ');
});

test('settings are kept, but not bad ones, nor what a flag asked for', () => {
  const stored = new Map(
    Object.entries({ 'propyard.fov': '900', 'propyard.quality': '"ultra"', 'propyard.volume': '{' }),
  );
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key) ?? null, setItem: stored.set.bind(stored) });
  const values = ({ fov, quality, volume }) => [fov.value, quality.value, volume.value];
  const settings = new Settings();
  expect(values(settings)).toEqual([100, 'auto', 0.8]);
  settings.withoutSaving(() => (settings.fov.value = 70));
  settings.quality.value = 'low';
  settings.volume.value = 0;
  expect(values(new Settings())).toEqual([100, 'low', 0]);
});
