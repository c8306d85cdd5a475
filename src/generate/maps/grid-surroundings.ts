// LDtk draws auto-layers by the IntGrid round each cell, and by chance. Their stacks are too varied to learn by which
// touch, so the IntGrid is learnt in windows of 3 × 3, and each window keeps the art that its middle had.
import type { Sample } from '../wfc/patterns.ts';

/** Of each window's stacks, the commonest. More would slow the solver. */
const MOST_LOOKS = 3;

export interface Surrounded {
  stack: number;
  /** The IntGrid round it, row by row. */
  window: number[];
  weight: number;
}

/** All of a window but the row or column furthest from one side: right, left, bottom or top. */
export function windowSide({ window }: Surrounded, direction: number): string {
  return window.filter((_, at) => (direction < 2 ? at % 3 : Math.floor(at / 3)) !== (direction & 1 ? 2 : 0)).join();
}

/** `samples` hold stacks, and `groundOf` is a number for each stack's IntGrid values. */
export function learnSurroundings(samples: readonly Sample[], groundOf: readonly number[]): Surrounded[] {
  const found = new Map<string, { window: number[]; counts: Map<number, number>; total: number }>();
  for (const { width, height, values } of samples) {
    for (let cell = 0; cell < values.length; cell++) {
      const stack = values[cell];
      const near = (at: number, step: number, size: number) => Math.max(0, Math.min(at + step - 1, size - 1));
      const window = Array.from({ length: 9 }, (_, at) => {
        const [x, y] = [near(cell % width, at % 3, width), near(Math.floor(cell / width), Math.floor(at / 3), height)];
        return groundOf[values[y * width + x]];
      });
      const key = window.join();
      const entry = found.get(key) ?? found.set(key, { window, counts: new Map(), total: 0 }).get(key)!;
      entry.counts.set(stack, (entry.counts.get(stack) ?? 0) + 1);
      entry.total++;
    }
  }
  return [...found.values()].flatMap(({ window, counts, total }) => {
    const kept = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_LOOKS);
    const sum = kept.reduce((all, [, count]) => all + count, 0);
    return kept.map(([stack, count]) => ({ stack, window, weight: (total * count) / sum }));
  });
}
