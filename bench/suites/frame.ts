// What a frame costs the main thread of Chromium, against three.js rendering the same scenes with none of our code.
import { builtInWorlds } from '../../src/engine/built-ins.ts';
import { openModule } from '../../test/support/browser.ts';
import { sourcePath } from '../../test/support/corpus.ts';
import { check, median } from '../measure.ts';

export const needsCorpus = true;

const MAP = 'hns_floppytown_css.bsp';
/** The player goes once round their circle in 126. */
const FRAMES = { warmup: 126, sampled: 42, heap: 84 };
const [ROUNDS, FRAMES_A_ROUND] = [11, 8];

const sumOfTree = ({ selfSize, children }) => children.reduce((sum, child) => sum + sumOfTree(child), selfSize);

async function withPage(work) {
  const entry = new URL('../scenes/frame-page.ts', import.meta.url);
  const { page, problems, close } = await openModule(entry, undefined, { [MAP]: sourcePath('maps', MAP) });
  try {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const figures = await work(page, devtools);
    check(problems.length === 0, `The page has errors. ${problems}`);
    return figures;
  } finally {
    await close();
  }
}

/** By the main thread's own CPU time, which leaves out its waits for the GPU's process. */
async function timeFrames(page, devtools) {
  const evaluate = async (expression) => (await devtools.send('Runtime.evaluate', { expression })).result.value;
  const threadMs = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  const time = async (way, frames = FRAMES_A_ROUND) => {
    await evaluate('game.drain()');
    const start = await threadMs();
    const calls = await evaluate(`game.play(${frames}, '${way}')`);
    return { ms: ((await threadMs()) - start) / FRAMES_A_ROUND, calls };
  };
  await page.evaluate("game.play(20, 'bare')");
  const rounds = [];
  while (rounds.length < ROUNDS) {
    // The views catch up with the ticks that were not drawn.
    await evaluate('game.play(1)');
    const [ours, bare, onePass] = [await time('ours'), await time('bare'), await time('onePass')];
    const [tick, idle] = [await time('tick'), await time('tick', 0)];
    const [drawMs, bareMs, onePassMs] = [ours, bare, onePass].map(({ ms }) => ms - tick.ms);
    rounds.push({ frameMs: ours.ms - idle.ms, drawMs, bareMs, onePassMs, calls: ours.calls, bareCalls: bare.calls });
  }
  const middle = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(rounds.map((row) => row[key]))]));
  return { ...middle, cost: middle.drawMs / middle.bareMs, onePassCost: middle.drawMs / middle.onePassMs };
}

async function measureWorld(page, devtools, name, { crates = 0, heapFrames = FRAMES.heap } = {}) {
  const play = (frames) => page.evaluate(`game.play(${frames})`);
  const heap = async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize;
  };
  await page.evaluate(`subject.open('${name}', ${crates}).then((game) => { window.game = game; })`);
  await play(FRAMES.warmup);
  const times = await timeFrames(page, devtools);
  const { calls, bareCalls } = times;
  check(
    calls > 3 && Math.abs(bareCalls - calls) <= 0.05 * calls,
    `${name} took ${calls} draws, and ${bareCalls} bare.`,
  );

  await devtools.send('HeapProfiler.startSampling', {
    samplingInterval: 4096,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await play(FRAMES.sampled);
  const garbage = sumOfTree((await devtools.send('HeapProfiler.stopSampling')).profile.head) / FRAMES.sampled;

  // Compiled code is on the heap too, and comes in bursts. Growth that is steady shows in every spell.
  const growths = [];
  for (let before = await heap(); growths.length < 3; before += growths.at(-1)) {
    await play(heapFrames);
    growths.push((await heap()) - before);
  }
  await page.evaluate('game.close()');
  return { ...times, garbageKb: garbage / 1000, heapGrowth: Math.min(...growths) / heapFrames };
}

export function run() {
  return withPage(async (page, devtools) => {
    const worlds = {};
    for (const name of process.env.PROPYARD_WORLDS?.split(',') ?? [...builtInWorlds.names(), MAP])
      worlds[name === MAP ? 'floppytown' : name] = await measureWorld(page, devtools, name);
    if (process.env.PROPYARD_LIST)
      console.error(
        Object.entries(worlds)
          .map(([name, row]) => `${name} ${JSON.stringify(row, (_, value) => value.toPrecision?.(3) ?? value)}`)
          .join('\n'),
      );
    const most = (key) => Math.max(...Object.values(worlds).map((figures) => figures[key]));
    const each = Object.entries(worlds).flatMap(([name, { cost, frameMs, garbageKb }]) => [
      [`${name}Cost`, cost],
      [`${name}FrameMs`, frameMs],
      [`${name}GarbageKb`, garbageKb],
    ]);
    return {
      frameCost: most('cost'),
      onePassCost: most('onePassCost'),
      heapBytesPerFrame: most('heapGrowth'),
      ...Object.fromEntries(each),
    };
  });
}

/** The yard with 100 more crates, and with `scale` times as many for `scale` times as long. */
export function runScaled(scale) {
  return withPage(async (page, devtools) => {
    // The first world of a page also pays for compiling the code.
    await measureWorld(page, devtools, 'yard');
    const usual = await measureWorld(page, devtools, 'yard', { crates: 100 });
    const large = await measureWorld(page, devtools, 'yard', { crates: 100 * scale, heapFrames: FRAMES.heap * scale });
    return {
      growth: large.frameMs / usual.frameMs,
      frameCost: large.cost,
      garbageKb: large.garbageKb,
      heapBytesPerFrame: large.heapGrowth,
    };
  });
}
