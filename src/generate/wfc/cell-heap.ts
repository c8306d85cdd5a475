/** The undecided cells, least key first. */
export class CellHeap {
  size = 0;
  readonly #cells: Int32Array;
  /** By place in the heap, beside the cells, so that sifting reads them in order. */
  readonly #keys: Float64Array;
  /** By cell, or −1. */
  readonly #places: Int32Array;

  constructor(cells: number) {
    this.#cells = new Int32Array(cells);
    this.#keys = new Float64Array(cells);
    this.#places = new Int32Array(cells).fill(-1);
  }

  get first(): number {
    return this.#cells[0];
  }

  get firstKey(): number {
    return this.#keys[0];
  }

  /** Adds the cell, or changes its key. */
  set(cell: number, key: number): void {
    const place = this.#places[cell];
    this.#settle(place < 0 ? this.size++ : place, cell, key);
  }

  remove(cell: number): void {
    const place = this.#places[cell];
    if (place < 0) return;
    this.#places[cell] = -1;
    const last = --this.size;
    if (place !== last) this.#settle(place, this.#cells[last], this.#keys[last]);
  }

  #settle(start: number, cell: number, key: number): void {
    const cells = this.#cells;
    const keys = this.#keys;
    const places = this.#places;
    let place = start;
    while (place > 0 && keys[(place - 1) >> 1] > key) {
      const parent = (place - 1) >> 1;
      keys[place] = keys[parent];
      cells[place] = cells[parent];
      places[cells[place]] = place;
      place = parent;
    }
    for (let child = place < start ? this.size : place * 2 + 1; child < this.size; child = place * 2 + 1) {
      if (child + 1 < this.size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[place] = keys[child];
      cells[place] = cells[child];
      places[cells[place]] = place;
      place = child;
    }
    keys[place] = key;
    cells[place] = cell;
    places[cell] = place;
  }
}
