export interface JobRequest {
  id: number;
  name: string;
  input: unknown;
}

export type JobReply = { id: number } & (
  | { outcome: 'done'; output: unknown }
  /** The parts of an `InputError`, whose class would not survive the trip. */
  | { outcome: 'refused'; problem: string; file?: string; place?: string }
  | { outcome: 'failed'; error: unknown }
  | { outcome: 'unknown' }
);

/** Every buffer that `value` refers to, once each. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  // A set visits what is added to it during the loop, and so walks the whole graph with no recursion.
  const reached = new Set<unknown>([value]);
  const buffers: ArrayBuffer[] = [];
  for (const item of reached) {
    if (item instanceof ArrayBuffer) buffers.push(item);
    else if (ArrayBuffer.isView(item)) reached.add(item.buffer);
    else if (typeof item === 'object' && item !== null) {
      const members = item instanceof Map || item instanceof Set ? item.values() : Object.values(item);
      for (const member of members) if (typeof member === 'object') reached.add(member);
    }
  }
  return buffers;
}
