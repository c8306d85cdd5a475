import type { Material, Mesh } from '../../assets/surface.ts';
import type { Collider } from '../../collision/collider.ts';
import type { Trace } from '../../collision/trace.ts';
import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';
import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/math.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { type Shape, shapeBounds } from '../../sdf/index.ts';
import type { Layer, Spawn } from '../../world/layer.ts';
import type { LayerGeometry } from '../../world/layer-geometry.ts';
import type { Chunk } from './chunk.ts';
import { ClayField } from './field.ts';
import { FieldCollision } from './field-collision.ts';
import { createFloor, type Floor } from './floor.ts';
import type { SdfOptions } from './options.ts';
import { Sculptor } from './sculptor.ts';
import { findSpawns } from './spawn.ts';

/** Metres. */
const CLAY_CELL = 0.2;
/** Cells along a shape's longest side. */
const MOST_CELLS = 512;

/** Fine enough to follow the picture, and coarse enough that a player's hull covers few triangles. */
function cellFor({ min, max }: Bounds, wish: number | undefined): number {
  const longest = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  if (wish === undefined) return Math.max(clamp(longest / 48, clamp(longest / 16, 0.01, 0.0625), 0.25), longest / 256);
  if (longest <= wish * MOST_CELLS) return wish;
  const least = Math.ceil((longest / MOST_CELLS) * 100) / 100;
  throw new InputError(`A shape is at most ${MOST_CELLS} cells long. Give this one a "cell" of ${least} or more.`);
}

/** A shape that is solid through its mesh, and may be carved. */
export class SdfLayer implements Layer {
  readonly shape: Shape | undefined;
  readonly options: SdfOptions;
  readonly field: ClayField;
  readonly sculptor: Sculptor;
  readonly bounds: Bounds;
  readonly drawsSolids = true;
  readonly clay: Layer['clay'];
  readonly blast: Layer['blast'];
  readonly watchEdits: Layer['watchEdits'];
  readonly applyEdit: Layer['applyEdit'];
  readonly onChange: Layer['onChange'];
  readonly step: Layer['step'];
  readonly saveState: Layer['saveState'];
  readonly loadState: Layer['loadState'];
  readonly #collision: FieldCollision | undefined;
  readonly #floor: Floor | undefined;
  readonly #box: Bounds | undefined;
  #spawns: readonly Spawn[] | undefined;

  constructor(shape: Shape | undefined, options: SdfOptions) {
    const { parameters, animate, solid, material, cell } = options;
    const { carvable = solid && Object.keys(animate).length === 0 } = options;
    const box = shape && shapeBounds(shape, parameters);
    const field = new ClayField(shape, parameters, box ? cellFor(box, cell) : Math.max(cell ?? CLAY_CELL, 0.125));
    const sculptor = new Sculptor(field);
    this.shape = shape;
    this.options = options;
    this.field = field;
    this.sculptor = sculptor;
    this.#collision = solid ? new FieldCollision(field, material) : undefined;
    this.#box = box;
    this.#floor = box && options.floor ? createFloor(box) : undefined;
    this.bounds = this.#floor ? emptyBounds() : field.bounds;
    for (const { min, max } of this.#floor ? [field.bounds, this.#floor.bounds] : [])
      for (const corner of [min, max]) growBounds(this.bounds, corner);
    if (!carvable) return;
    this.clay = { isFree: !shape, grows: field.grows, sculpt: (sculpting) => sculptor.sculpt(sculpting) };
    this.blast = (center, radius) => sculptor.blast(center, radius);
    this.watchEdits = (listener) => sculptor.watch(listener);
    this.applyEdit = (edit) => sculptor.apply(edit);
    this.onChange = (listener) => field.onChange(listener);
    this.saveState = () => sculptor.save();
    this.loadState = (saved) => sculptor.load(saved);
    this.step = ({ tick }) => {
      sculptor.tick = tick;
    };
  }

  /** Finding them meshes part of the shape, which a world with a spawn of its own can do without. */
  get spawns(): readonly Spawn[] {
    this.#spawns ??= this.#box && this.#collision ? findSpawns(this.#collision, this.#box, this.options.floor) : [];
    return this.#spawns;
  }

  trace(trace: Trace): void {
    this.#floor?.trace(trace);
    this.#collision?.trace(trace);
  }

  contentsAt(point: Readonly<Vec3>, mask?: number): number {
    return (this.#floor?.contentsAt(point, mask) ?? 0) | (this.#collision?.contentsAt(point, mask) ?? 0);
  }

  /** The floor's key is 0, which no chunk has. */
  colliders(bounds: Bounds): Collider[] {
    return [...(this.#floor?.colliders(bounds) ?? []), ...(this.#collision?.colliders(bounds) ?? [])];
  }

  meshesIn(region: Bounds): Mesh[] {
    const chunks: Chunk[] = [];
    const material: Material = { name: this.options.material, shading: 'lit', color: [1, 1, 1], roughness: 0.8 };
    this.field.gather(chunks, region);
    return chunks.flatMap((chunk) => {
      const mesh = this.field.meshOf(chunk);
      return mesh ? { ...mesh, uvs: new Float32Array((mesh.positions.length / 3) * 2), material } : [];
    });
  }

  /** The shape itself is left to the layer's view. */
  async geometry(): Promise<LayerGeometry> {
    return { meshes: this.#floor?.meshes() ?? [] };
  }
}
