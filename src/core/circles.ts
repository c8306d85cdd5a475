/** Those items that `next` leads back to. Each is visited once. */
export function inCircles<Item>(items: Iterable<Item>, next: (item: Item) => Item | undefined): Item[] {
  const seen = new Set<Item>();
  const found: Item[] = [];
  for (const start of items) {
    const path: Item[] = [];
    let item: Item | undefined = start;
    for (; item !== undefined && !seen.has(item); item = next(item)) {
      seen.add(item);
      path.push(item);
    }
    const first = item === undefined ? -1 : path.indexOf(item);
    for (let at = first; at >= 0 && at < path.length; at++) found.push(path[at]);
  }
  return found;
}
