import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import type { RulesDefinition } from '../rules/rules-schema.ts';

const MOST_NODES = 500;

export interface GraphNode {
  name: string;
  role: string;
  /** The place in the list of the node that it opens off, which is an earlier one; −1 for the first. */
  parent: number;
  depth: number;
  lock?: string;
  keys: string[];
}

/** The nodes that a player can get to with the keys placed so far. */
function findOpen(nodes: readonly GraphNode[]): Set<number> {
  const open = new Set([0]);
  for (let size = 0; size < open.size; ) {
    size = open.size;
    const held = new Set([...open].flatMap((index) => nodes[index].keys));
    nodes.forEach(
      ({ parent, lock }, index) => void (open.has(parent) && (lock === undefined || held.has(lock)) && open.add(index)),
    );
  }
  return open;
}

/** Parents first, with each key that the designer left out placed in front of its lock. Throws `InputError`. */
export function readGraph(graph: RulesDefinition<'sections'>['graph']): GraphNode[] {
  const written = Object.entries(graph);
  const roots = written.filter(([, { from }]) => from === undefined);
  if (roots.length !== 1 || written.length > MOST_NODES)
    throw new InputError(
      `The graph needs one node with no "from", where the player starts, and at most ${MOST_NODES} in all.`,
    );
  const nodeOf = ([name, { role, lock, key }]: (typeof written)[0], parent: number, depth: number) => ({
    name,
    role,
    parent,
    depth,
    lock,
    keys: key === undefined ? [] : [key],
  });
  const nodes: GraphNode[] = [nodeOf(roots[0], -1, 0)];
  for (const [index, { name, depth }] of nodes.entries())
    for (const entry of written) if (entry[1].from === name) nodes.push(nodeOf(entry, index, depth + 1));
  for (const [name, { from = '' }] of written) {
    if (nodes.some((node) => node.name === name)) continue;
    throw new InputError(
      Object.hasOwn(graph, from)
        ? `No way leads from the start to "${name}".`
        : `${name}: ${describeUnknown('node', from, Object.keys(graph))}`,
    );
  }

  for (let open = findOpen(nodes); open.size < nodes.length; open = findOpen(nodes)) {
    const shut = nodes.filter(({ parent }, index) => open.has(parent) && !open.has(index));
    const keyless = shut.find(({ lock }) => !nodes.some(({ keys }) => keys.includes(lock!)));
    if (!keyless)
      throw new InputError(
        `The key "${shut[0].lock}" lies behind the door into "${shut[0].name}" that it opens, or behind another that never does.`,
      );
    // A dead end with no key yet makes the best detour.
    const worth = (index: number) =>
      nodes[index].depth +
      (nodes.some(({ parent }) => parent === index) ? 0 : MOST_NODES) -
      2 * MOST_NODES * nodes[index].keys.length;
    nodes[[...open].sort((a, b) => worth(b) - worth(a))[0]].keys.push(keyless.lock!);
  }
  return nodes;
}
