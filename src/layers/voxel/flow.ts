import type { Bounds } from '../../core/bounds.ts';
import { setVec3, type Triple, vec3 } from '../../core/vec3.ts';
import type { Surroundings } from '../../world/layer.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM } from './cells/column.ts';
import { AIR, type BlockTable, FALLING_WATER, isWater, WATER } from './types/block-table.ts';

/** Seconds for sand to fall a cell, and for water to spread one. */
const PERIODS = { falling: 0.066, flowing: 0.2 };
/** Cells looked at in one turn. The rest wait, so a flood slows down rather than slowing the game. */
const CELLS_PER_TURN = 2000;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** The cells that may be about to change, in order. */
export type FlowState = Record<keyof typeof PERIODS, Triple[]>;

const _from = vec3();
const _to = vec3();
const _box: Bounds = { min: vec3(), max: vec3() };

/** Sand that falls and water that spreads. Only cells beside a change are looked at, so terrain rests until touched. */
export class Flow {
  readonly #store: CellStore;
  readonly #table: BlockTable;
  readonly #waiting = { falling: new Map<string, Triple>(), flowing: new Map<string, Triple>() };

  constructor(store: CellStore, table: BlockTable) {
    this.#store = store;
    this.#table = table;
    store.listen((x, y, z, before, after) => this.#wakeAround(x, y, z, isWater(before) || isWater(after)));
  }

  get state(): FlowState {
    return { falling: [...this.#waiting.falling.values()], flowing: [...this.#waiting.flowing.values()] };
  }

  set state(state: FlowState) {
    for (const kind of ['falling', 'flowing'] as const)
      this.#waiting[kind] = new Map(state[kind].map((cell) => [cell.join(), cell]));
  }

  step(world: Surroundings): void {
    if (this.#waiting.falling.size > 0) for (const cell of this.#takeDue('falling', world)) this.#fall(cell, world);
    if (this.#waiting.flowing.size === 0) return;
    // All are decided before any changes, or water would run faster one way than another.
    const changes = this.#takeDue('flowing', world).map((cell) => [...cell, this.#waterFor(cell, world)] as const);
    for (const [x, y, z, id] of changes) this.#store.set(x, y, z, id);
  }

  #takeDue(kind: keyof FlowState, { tick, seconds }: Surroundings): Triple[] {
    const due: Triple[] = [];
    if (tick % Math.max(Math.round(PERIODS[kind] / seconds), 1) !== 0) return due;
    for (const [key, cell] of this.#waiting[kind]) {
      this.#waiting[kind].delete(key);
      if (due.push(cell) === CELLS_PER_TURN) break;
    }
    return due;
  }

  #wake(kind: keyof FlowState, x: number, y: number, z: number): void {
    this.#waiting[kind].set(`${x},${y},${z}`, [x, y, z]);
  }

  #wakeAround(x: number, y: number, z: number, isWet: boolean): void {
    const store = this.#store;
    for (const dy of [0, 1]) {
      const { falls, shape } = this.#table.blocks[store.get(x, y + dy, z)];
      if (falls || (dy === 1 && shape === 'plant' && this.#yields(store.get(x, y, z))))
        this.#wake('falling', x, y + dy, z);
    }
    const isBelowWater = isWater(store.get(x, y + 1, z));
    if (!isWet && !isBelowWater && !SIDES.some(([dx, dz]) => isWater(store.get(x + dx, y, z + dz)))) return;
    for (const dy of [-1, 0]) this.#wake('flowing', x, y + dy, z);
    // What the water above rests on decides whether it spreads.
    for (const [dx, dz] of SIDES)
      for (const dy of isBelowWater ? [0, 1] : [0]) this.#wake('flowing', x + dx, y + dy, z + dz);
  }

  /** Air, water and plants give way to sand and to water. */
  #yields(id: number): boolean {
    return this.#table.blocks[id].boxes.length === 0;
  }

  #isWalled(world: Surroundings, [x, y, z]: Triple, dx: number, dy: number, dz: number): boolean {
    return world.isWalled(
      setVec3(_from, x + 0.5, y + 0.5, z + 0.5),
      setVec3(_to, x + dx + 0.5, y + dy + 0.5, z + dz + 0.5),
    );
  }

  #fall(cell: Triple, world: Surroundings): void {
    const [x, y, z] = cell;
    const store = this.#store;
    const { id, falls, shape } = this.#table.blocks[store.get(x, y, z)];
    if (!(falls || shape === 'plant') || !this.#yields(store.get(x, y - 1, z)) || this.#isWalled(world, cell, 0, -1, 0))
      return;
    setVec3(_box.min, x, y - 1, z);
    setVec3(_box.max, x + 1, y, z + 1);
    if (falls && world.isOccupied(_box)) {
      this.#wake('falling', x, y, z);
      return;
    }
    // A plant that has lost its ground is just gone.
    store.set(x, y, z, AIR);
    if (falls) store.set(x, y - 1, z, id);
  }

  /** What the cell should hold, given the water around it. */
  #waterFor(cell: Triple, world: Surroundings): number {
    const [x, y, z] = cell;
    const store = this.#store;
    const id = store.get(x, y, z);
    if (id === WATER || !this.#yields(id)) return id;
    const isHeldUp = (at: Triple) => {
      const below = store.get(at[0], y - 1, at[2]);
      return below === WATER || !this.#yields(below) || (y > BOTTOM && this.#isWalled(world, at, 0, -1, 0));
    };
    let level = 0;
    let sources = 0;
    for (const [dx, dz] of SIDES) {
      const beside = store.get(x + dx, y, z + dz);
      if (!isWater(beside) || this.#isWalled(world, cell, dx, 0, dz)) continue;
      if (beside === WATER) sources++;
      if (beside === WATER || isHeldUp([x + dx, y, z + dz])) level = Math.max(level, Math.min(beside, WATER) - 1);
    }
    // This is how a sea closes over a hole.
    if (sources >= 2 && isHeldUp(cell)) return WATER;
    if (isWater(store.get(x, y + 1, z)) && !this.#isWalled(world, cell, 0, 1, 0)) return FALLING_WATER;
    return level > 0 || isWater(id) ? level : id;
  }
}
