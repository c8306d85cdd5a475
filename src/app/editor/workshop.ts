import { InputError } from '../../core/errors.ts';
import { bytesSource } from '../../core/files.ts';
import { growLevel } from '../../generate/generate-level.ts';
import type { Sketch } from '../../generate/layouts/layout.ts';
import type { Level } from '../../generate/level.ts';
import { type LevelRules, readRules } from '../../generate/rules/read-rules.ts';
import { UnsolvableError } from '../../generate/unsolvable.ts';
import { type Design, levelOf, type RulesFacts, type Snapshot, snapshotOf, usable } from './design.ts';
import { filesOf } from './design-files.ts';

/** What errors call the text that is being edited. */
const RULES_FILE = 'rules';
/** Between two looks for a newer order. */
const SLICE_MS = 12;

export interface Fault {
  message: string;
  /** In the rules' text, from 1. */
  line?: number;
  column?: number;
  isUnsolvable?: boolean;
}

export interface Keep {
  snapshot: Snapshot;
  redo: Uint8Array;
}

/** Each order ends the one before it. Orders with the same `rules` number have the same text and files. */
export type Order =
  | { kind: 'read'; design: Design; rules: number }
  /** With `steps`, it stops after so many, and `more` carries on. */
  | { kind: 'make'; design: Design; rules: number; keep?: Keep; steps?: number }
  | { kind: 'more'; steps: number };

export interface Answer {
  facts?: RulesFacts;
  snapshot?: Snapshot;
  sketch?: Sketch;
  fault?: Fault;
  /** Of the generator, since it began. */
  steps?: number;
}

function faultOf(error: unknown): Fault {
  if (error instanceof UnsolvableError) return { message: error.message, isUnsolvable: true };
  if (!(error instanceof InputError)) return { message: `The generator failed: ${(error as Error).message}` };
  if (error.file !== RULES_FILE) return { message: error.message };
  const [, line = 1, column = 1] = /^(\d+):(\d+)$/.exec(error.place ?? '') ?? [];
  return { message: error.problem, line: Number(line), column: Number(column) };
}

function factsOf({ name, types, layers, paint, art, definition }: LevelRules): RulesFacts {
  const { generator, view, cell, moves } = definition;
  const size = definition.generator === 'wfc' ? definition.size : undefined;
  return { name, types, layers, paint, art, generator, view, cell, moves, size };
}

/** The worker's side of the editor. It works in slices, so that a newer order can end an older one. */
export class Workshop {
  #read?: { number: number; rules: Promise<LevelRules> };
  #growing?: { work: Generator<() => Sketch, Level>; steps: number };
  #latest = 0;

  /** Undefined if a later order overtook it. */
  async serve(order: Order): Promise<Answer | undefined> {
    const turn = ++this.#latest;
    try {
      if (order.kind !== 'more') {
        const rules = await this.#rulesFor(order.design, order.rules);
        if (turn !== this.#latest) return undefined;
        const facts = factsOf(rules);
        if (order.kind === 'read') return { facts };
        const { seed, paint, pins } = usable(order.design, facts);
        const keep = order.keep && { level: levelOf(facts, order.keep.snapshot), redo: order.keep.redo };
        this.#growing = { work: growLevel(rules, { seed, paint, pins, keep }), steps: 0 };
      }
      return await this.#grow(order.steps ?? Infinity, turn);
    } catch (error) {
      return turn === this.#latest ? { fault: faultOf(error) } : undefined;
    }
  }

  #rulesFor({ text, files }: Design, number: number): Promise<LevelRules> {
    if (this.#read?.number !== number) {
      const source = bytesSource(RULES_FILE, new TextEncoder().encode(text));
      this.#read = { number, rules: readRules(source, filesOf(files)) };
    }
    return this.#read.rules;
  }

  async #grow(count: number, turn: number): Promise<Answer | undefined> {
    const growing = this.#growing!;
    for (let taken = 1, pause = performance.now() + SLICE_MS; ; taken++) {
      const { done, value } = growing.work.next();
      if (done) return { snapshot: snapshotOf(value), steps: growing.steps };
      growing.steps++;
      if (taken >= count) return { sketch: value(), steps: growing.steps };
      if (performance.now() < pause) continue;
      await new Promise((resolve) => setTimeout(resolve));
      if (turn !== this.#latest) return undefined;
      pause = performance.now() + SLICE_MS;
    }
  }
}
