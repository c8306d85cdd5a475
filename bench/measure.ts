/** A figure means nothing unless both sides did the work. */
export function check(condition, problem) {
  if (!condition) throw new Error(problem);
}

export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs each named piece of work in turn, warm-up rounds first, and gives the median milliseconds of each. */
export async function timeInterleaved(work, { warmup = 3, rounds = 11 } = {}) {
  const times = Object.fromEntries(Object.keys(work).map((name) => [name, []]));
  for (let round = -warmup; round < rounds; round++) {
    for (const [name, run] of Object.entries(work)) {
      const start = performance.now();
      await run();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}
