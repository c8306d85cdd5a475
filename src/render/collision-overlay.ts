import * as THREE from 'three';
import type { ColliderShape } from '../collision/collider.ts';
import { Contents } from '../collision/contents.ts';
import { boxHull, type Hull } from '../collision/hull.ts';
import { hullOfShape } from '../collision/shape-hull.ts';
import type { Rgb } from '../core/color.ts';
import { length, type Vec3, vec3 } from '../core/vec3.ts';
import { createPropShape } from '../sim/props/prop-shape.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PropState } from '../sim/state.ts';
import { InstanceBuffer } from './instances.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';
import { LINE_FRAGMENT, LINE_VERTEX } from './shaders/devices.ts';
import { DrawOrder, type Stage } from './stage.ts';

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
const HIDDEN_OPACITY = 0.45;
const MOST_LINES = 150_000;
const CIRCLE_SEGMENTS = 20;

const _start = new THREE.Vector3();
const _end = new THREE.Vector3();
const _box = new THREE.Box3();
const _pose = new THREE.Matrix4();
const _unit = new THREE.Vector3(1, 1, 1);
const UNIT_BOX = boxHull(vec3(), vec3(1, 1, 1));

/** Lines that are bright where they are in view, and fainter behind walls. */
class Lines {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;
  #count = 0;

  constructor(stage: Stage, scene: THREE.Scene) {
    const geometry = stage.own(new THREE.InstancedBufferGeometry());
    geometry.setAttribute('position', new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0], 3)).setIndex([0, 1]);
    for (const opacity of [HIDDEN_OPACITY, 1]) {
      const uniforms = { reach: { value: REACH }, opacity: { value: opacity } };
      const material = stage.createMaterial({ vertex: LINE_VERTEX, fragment: LINE_FRAGMENT, uniforms, blended: true });
      material.depthTest = opacity === 1;
      const lines = new THREE.LineSegments(geometry, material);
      lines.frustumCulled = false;
      lines.renderOrder = DrawOrder.overlay + opacity;
      scene.add(lines);
    }
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer([geometry], { start: 3, end: 3, color: 3 });
  }

  /** Between two of the points, which are three numbers each and are moved by `pose`. */
  edge(points: ArrayLike<number>, from: number, to: number, pose: THREE.Matrix4, color: Rgb): void {
    if (this.#count++ >= MOST_LINES) return;
    const at = this.#instances.addPoint(_start.fromArray(points, 3 * from).applyMatrix4(pose), this.#origin);
    _end.fromArray(points, 3 * to).applyMatrix4(pose);
    _end.sub(this.#origin).toArray(this.#instances.data, at + 3);
    this.#instances.data.set(color, at + 6);
  }

  hull({ vertices, edges }: Hull, pose: THREE.Matrix4, color: Rgb): void {
    for (let n = 0; n < edges.length; n += 2) this.edge(vertices, edges[n], edges[n + 1], pose, color);
  }

  box({ min, max }: THREE.Box3, color: Rgb): void {
    this.hull(
      UNIT_BOX,
      new THREE.Matrix4().makeScale(max.x - min.x, max.y - min.y, max.z - min.z).setPosition(min),
      color,
    );
  }

  sphere({ center, radius }: { center: Vec3; radius: number }, pose: THREE.Matrix4, color: Rgb): void {
    for (let axis = 0; axis < 3; axis++) {
      const ring = Array.from({ length: CIRCLE_SEGMENTS }, (_, n) => {
        const point = [center.x, center.y, center.z];
        point[axis] += radius * Math.cos((2 * Math.PI * n) / CIRCLE_SEGMENTS);
        point[(axis + 1) % 3] += radius * Math.sin((2 * Math.PI * n) / CIRCLE_SEGMENTS);
        return point;
      }).flat();
      for (let n = 0; n < CIRCLE_SEGMENTS; n++) this.edge(ring, n, (n + 1) % CIRCLE_SEGMENTS, pose, color);
    }
  }

  flush(): void {
    this.#count = 0;
    this.#instances.flush();
  }
}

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
    this.#fixed = new Lines(stage, this.scene);
    this.#moving = new Lines(stage, this.scene);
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
