/** A figure means nothing unless both sides did the work. */
export function check(condition, problem) {
  if (!condition) throw new Error(problem);
}

export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs each named piece of work in turn, warm-up rounds first, and gives the median milliseconds of each. */
export async function timeInterleaved(work, { warmup = 3, rounds = 11, now = () => performance.now() } = {}) {
  const times = Object.fromEntries(Object.keys(work).map((name) => [name, []]));
  for (let round = -warmup; round < rounds; round++) {
    for (const [name, run] of Object.entries(work)) {
      const start = now();
      await run();
      if (round >= 0) times[name].push(now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** How many times as long the larger piece of work takes. By CPU time, since a busy machine delays long runs most. */
export async function timeGrowth(usual, large, rounds) {
  const times = await timeInterleaved({ usual, large }, { ...rounds, now: cpuMs });
  return { growth: times.large / times.usual, usualMs: times.usual, largeMs: times.large };
}
