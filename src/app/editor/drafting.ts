import { batch, signal } from '@preact/signals';
import type { Level } from '../../generate/level.ts';
import {
  changedCells,
  type Design,
  hasSameRules,
  levelOf,
  loosenedCells,
  type RulesFacts,
  type Snapshot,
  type Work,
} from './design.ts';
import type { Answer, Fault, Keep } from './workshop.ts';
import type { Orders } from './workshop-client.ts';

const MOST_UNDO_STEPS = 200;

/** A level, and what it was made from. */
export interface Made {
  design: Design;
  facts: RulesFacts;
  snapshot: Snapshot;
  level: Level;
}

/** A design, its history, and the level that follows it. */
export class Drafting {
  readonly design;
  /** The last that came out well. It stays on show while the design is ahead of it, or at fault. */
  readonly made = signal<Made | undefined>(undefined);
  /** Of the last rules that could be read. */
  readonly facts = signal<RulesFacts | undefined>(undefined);
  readonly fault = signal<Fault | undefined>(undefined);
  readonly busy = signal(false);
  readonly keeps = signal(true);
  readonly past = signal<readonly Work[]>([]);
  readonly future = signal<readonly Work[]>([]);
  readonly #orders: Orders;
  #rules?: { design: Design; number: number; facts?: RulesFacts };
  /** A level that came with the design, and waits for its rules to be read. */
  #brought?: Work;
  #run?: Promise<void>;
  #turn = 0;

  constructor(orders: Orders, design: Design) {
    this.#orders = orders;
    this.design = signal(design);
  }

  get work(): Work {
    const [design, made] = [this.design.value, this.made.value];
    if (this.#brought?.design === design) return this.#brought;
    return { design, snapshot: made?.design === design ? made.snapshot : undefined };
  }

  /** Whether the present text and files have been read without a fault. */
  get hasRules(): boolean {
    return this.#rules?.facts !== undefined && hasSameRules(this.#rules.design, this.design.value);
  }

  /** Makes the present state one that undo comes back to. */
  checkpoint(): void {
    this.past.value = [...this.past.value, this.work].slice(-MOST_UNDO_STEPS);
    this.future.value = [];
  }

  undo(): void {
    this.#travel(this.past, this.future);
  }

  redo(): void {
    this.#travel(this.future, this.past);
  }

  /** Goes to a design at once, and to its level if it brings one. */
  show(work: Work): void {
    this.design.value = work.design;
    this.#brought = work.snapshot && work;
    this.refresh();
  }

  /** Starts on other work, with no history. */
  open(work: Work): void {
    batch(() => {
      this.past.value = this.future.value = [];
      this.made.value = this.facts.value = this.fault.value = undefined;
      this.show(work);
    });
  }

  /** Brings the level up to the design, and drops any work on an earlier one. */
  refresh(): void {
    const turn = ++this.#turn;
    this.busy.value = true;
    this.#run = this.#catchUp(turn).finally(() => {
      if (turn === this.#turn) this.busy.value = false;
    });
  }

  /** The same in the middle of a stroke, where dropping work at each move would never show a level. */
  refreshWhenFree(): void {
    if (!this.busy.value) this.refresh();
  }

  /** Resolves with the present design's level once there is one, and with undefined if it has none. */
  async settled(): Promise<Made | undefined> {
    if (!this.busy.value && !this.fault.value && this.made.value?.design !== this.design.value) this.refresh();
    while (this.busy.value) await this.#run;
    return this.made.value?.design === this.design.value ? this.made.value : undefined;
  }

  /** The number by which a worker knows that design's rules. */
  rulesNumber(design: Design): number {
    if (!this.#rules || !hasSameRules(this.#rules.design, design))
      this.#rules = { design, number: (this.#rules?.number ?? 0) + 1 };
    return this.#rules.number;
  }

  #travel(from: Drafting['past'], to: Drafting['past']): void {
    const work = from.value.at(-1);
    if (!work) return;
    batch(() => {
      to.value = [...to.value, this.work];
      from.value = from.value.slice(0, -1);
      this.show(work);
    });
  }

  #keepFor(design: Design, facts: RulesFacts): Keep | undefined {
    const made = this.made.value;
    if (!this.keeps.value || made?.facts !== facts || made.design.seed !== design.seed) return undefined;
    const { snapshot } = made;
    return {
      snapshot: { ...snapshot, cells: loosenedCells(made.design, design, facts, snapshot) },
      redo: changedCells(made.design, design, facts, snapshot.width, snapshot.height),
    };
  }

  async #make(design: Design, turn: number): Promise<Answer | undefined> {
    const rules = this.rulesNumber(design);
    const known = this.#rules!;
    if (!known.facts) {
      const answer = await this.#orders.serve({ kind: 'read', design, rules });
      known.facts = answer?.facts;
      if (!known.facts || turn !== this.#turn) return answer;
    }
    const { facts } = known;
    this.facts.value = facts;
    const snapshot = this.#brought?.design === design ? this.#brought.snapshot : undefined;
    const fits = (grid: Uint16Array) => grid.every((type) => type < facts.types.length);
    if (snapshot && [snapshot.cells, ...snapshot.floors].every(fits)) return { facts, snapshot };
    const answer = await this.#orders.serve({ kind: 'make', design, rules, keep: this.#keepFor(design, facts) });
    return answer && { ...answer, facts };
  }

  async #catchUp(turn: number): Promise<void> {
    for (let design: Design | undefined; design !== this.design.value; ) {
      const wanted = this.design.value;
      design = wanted;
      const answer = await this.#make(wanted, turn);
      if (turn !== this.#turn || !answer) return;
      const { facts, snapshot, fault } = answer;
      batch(() => {
        this.fault.value = fault;
        if (!facts || !snapshot) return;
        this.#brought = undefined;
        this.made.value = { design: wanted, facts, snapshot, level: levelOf(facts, snapshot) };
      });
    }
  }
}
