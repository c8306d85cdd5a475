import * as THREE from 'three';
import type { ColliderShape } from '../collision/collider.ts';
import { Contents } from '../collision/contents.ts';
import type { Hull } from '../collision/hull.ts';
import { hullOfShape } from '../collision/shape-hull.ts';
import type { Rgb } from '../core/color.ts';
import { length } from '../core/vec3.ts';
import { createPropShape } from '../sim/props/prop-shape.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PropState } from '../sim/state.ts';
import { Lines } from './lines.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';
import type { Stage } from './stage.ts';

/** As shown, without tone mapping. */
export const OVERLAY_COLORS = {
  brush: [0, 1, 0],
  /** Clips, ladders and water. */
  volume: [0.2, 0.4, 1],
  bounds: [1, 0.8, 0],
  terrain: [1, 0, 1],
  player: [1, 0, 0],
  prop: [0, 1, 1],
} as const satisfies Record<string, Rgb>;

/** In metres: how far from the camera lines show, and how far it moves before the layers are asked again. */
const REACH = 24;
const STRIDE = 3;

const _start = new THREE.Vector3();
const _box = new THREE.Box3();
const _pose = new THREE.Matrix4();
const _unit = new THREE.Vector3(1, 1, 1);

/** What the simulation collides with near the camera, as lines over the picture. */
export class CollisionOverlay {
  readonly scene = new THREE.Scene();
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  readonly #fixed: Lines;
  readonly #moving: Lines;
  readonly #gatheredAt = new THREE.Vector3(Infinity, 0, 0);
  readonly #gatheredFrom = new THREE.Vector3();
  /** Finding a hull's edges is slow, and most are still near after a stride. */
  #hulls = new Map<string, Hull | undefined>();

  constructor(stage: Stage, sim: Simulation, props: Props) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
    this.#fixed = new Lines(stage, this.scene, REACH);
    this.#moving = new Lines(stage, this.scene, REACH);
  }

  update(eye: THREE.Vector3, players: Iterable<DrawnPlayer>): void {
    const hasOriginMoved = this.#gatheredFrom.distanceTo(this.#stage.origin) > 0;
    if (hasOriginMoved || this.#gatheredAt.distanceTo(eye) > STRIDE) this.#gatherLayers(eye);
    const { props, movement } = this.#sim.state;
    for (const { pose, state } of players) {
      const half = movement.hullWidth / 2;
      _box.min.set(-half, 0, -half).add(pose.feet);
      _box.max.set(half, state.crouched ? movement.crouchHeight : movement.standHeight, half).add(pose.feet);
      this.#moving.box(_box, OVERLAY_COLORS.player);
    }
    for (const prop of props) {
      if (prop.role !== 'pickup' && eye.distanceTo(prop.position) < REACH + length(prop.size) / 2) this.#addProp(prop);
    }
    this.#moving.flush();
  }

  #addProp({ id, model, size }: PropState): void {
    const { position, rotation } = this.#props.find(id)!;
    const { hulls, spheres } = createPropShape(this.#sim.model(model), size);
    _pose.compose(position, rotation, _unit);
    for (const hull of hulls) this.#moving.hull(hull, _pose, OVERLAY_COLORS.prop);
    for (const sphere of spheres) this.#moving.sphere(sphere, _pose, OVERLAY_COLORS.prop);
  }

  #gatherLayers(eye: THREE.Vector3): void {
    const { world } = this.#sim;
    const lines = this.#fixed;
    this.#gatheredAt.copy(eye);
    this.#gatheredFrom.copy(this.#stage.origin);
    const shapes = world.debugShapes(new THREE.Box3(eye.clone(), eye.clone()).expandByScalar(REACH + STRIDE));

    // Bounds go first, so that true edges cover them where they coincide. A box is its own bounds.
    for (const { layer, shape } of shapes) {
      const points = shape.type === 'hull' ? shape.points : shape.type === 'triangles' ? shape.positions : undefined;
      if (points)
        lines.box(_box.setFromArray(points).translate(_start.copy(world.layers[layer].offset)), OVERLAY_COLORS.bounds);
    }
    const known = this.#hulls;
    this.#hulls = new Map();
    for (const { layer, shape, contents } of shapes) {
      const { x, y, z } = world.layers[layer].offset;
      const color = contents & Contents.BlocksProps ? OVERLAY_COLORS.brush : OVERLAY_COLORS.volume;
      _pose.makeTranslation(x, y, z);
      if (shape.type === 'sphere') lines.sphere(shape, _pose, color);
      else if (shape.type === 'triangles') this.#addTerrain(shape);
      else {
        const key = JSON.stringify(shape);
        const hull = known.get(key) ?? hullOfShape(shape);
        this.#hulls.set(key, hull);
        if (hull) lines.hull(hull, _pose, color);
      }
    }
    lines.flush();
  }

  #addTerrain({ positions, indices }: Extract<ColliderShape, { type: 'triangles' }>): void {
    const drawn = new Set<number>();
    for (let n = 0; n < indices.length; n++) {
      const [from, to] = [indices[n], indices[n % 3 === 2 ? n - 2 : n + 1]];
      drawn.add(from * positions.length + to);
      if (!drawn.has(to * positions.length + from))
        this.#fixed.edge(positions, from, to, _pose, OVERLAY_COLORS.terrain);
    }
  }
}
