import type { PropEntry } from '../props/prop-table.ts';
import type { ConstraintState } from '../state.ts';

/** Props in different clusters are at least this many metres apart. */
export const CLUSTER_GAP = 32;
/** Cells that one prop marks on each side of its centre, so that a vast one costs no more than a large one. */
const MOST_SPAN = 8;

/** Groups props that are near each other or joined, however indirectly. Groups and members keep the props' order. */
export function findClusters(entries: readonly PropEntry[], constraints: Iterable<ConstraintState>): PropEntry[][] {
  const leaders = entries.map((_, index) => index);
  function leaderOf(member: number): number {
    let index = member;
    while (leaders[index] !== index) index = leaders[index] = leaders[leaders[index]];
    return index;
  }
  function join(a: number | undefined, b: number | undefined): void {
    if (a !== undefined && b !== undefined) leaders[leaderOf(a)] = leaderOf(b);
  }

  // Each marks the cells within half the gap of it, so two that are nearer than the gap share one.
  const firstInCell = new Map<string, number>();
  for (const [index, { prop, shape }] of entries.entries()) {
    const reach = Math.min(shape.radius + CLUSTER_GAP / 2, MOST_SPAN * CLUSTER_GAP);
    const cellOf = (value: number) => Math.floor(value / CLUSTER_GAP);
    const { position } = prop;
    for (let x = cellOf(position.x - reach); x <= cellOf(position.x + reach); x++) {
      for (let y = cellOf(position.y - reach); y <= cellOf(position.y + reach); y++) {
        for (let z = cellOf(position.z - reach); z <= cellOf(position.z + reach); z++) {
          const key = `${x} ${y} ${z}`;
          if (firstInCell.has(key)) join(index, firstInCell.get(key));
          else firstInCell.set(key, index);
        }
      }
    }
  }
  const indexOf = new Map(entries.map(({ prop }, index) => [prop.id, index]));
  for (const { a, b } of constraints) join(indexOf.get(a), indexOf.get(b));

  const clusters = new Map<number, PropEntry[]>();
  for (const [index, entry] of entries.entries()) {
    const leader = leaderOf(index);
    if (!clusters.get(leader)?.push(entry)) clusters.set(leader, [entry]);
  }
  return [...clusters.values()];
}
