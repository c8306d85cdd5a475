/**
 * The groups of nodes that all lead to one another and to no node outside the group: Tarjan's strongly connected
 * components, without recursion. `follow` gives a node, or a negative number for none.
 */
export function findDeadEnds(
  count: number,
  links: number,
  follow: (node: number, link: number) => number,
): Int32Array[] {
  const order = new Int32Array(count);
  const low = new Int32Array(count);
  const nextLink = new Uint8Array(count);
  const isPlaced = new Uint8Array(count);
  const leadsOut = new Uint8Array(count);
  const path = new Int32Array(count);
  const waiting = new Int32Array(count);
  const deadEnds: Int32Array[] = [];
  let [visited, depth, waitingCount] = [0, 0, 0];

  const enter = (node: number) => {
    order[node] = low[node] = ++visited;
    path[depth++] = waiting[waitingCount++] = node;
  };
  for (let root = 0; root < count; root++) {
    if (order[root] === 0) enter(root);
    while (depth > 0) {
      const node = path[depth - 1];
      if (nextLink[node] < links) {
        const target = follow(node, nextLink[node]);
        if (target >= 0 && order[target] === 0) {
          // The link is looked at again on the way back.
          enter(target);
          continue;
        }
        if (target >= 0 && isPlaced[target]) leadsOut[node] = 1;
        else if (target >= 0) low[node] = Math.min(low[node], low[target]);
        nextLink[node]++;
        continue;
      }
      depth--;
      if (low[node] !== order[node]) continue;
      const group = waiting.subarray(waiting.lastIndexOf(node, waitingCount - 1), waitingCount);
      waitingCount -= group.length;
      for (const member of group) isPlaced[member] = 1;
      if (!group.some((member) => leadsOut[member])) deadEnds.push(group.slice());
    }
  }
  return deadEnds;
}
