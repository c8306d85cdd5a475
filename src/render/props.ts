import * as THREE from 'three';
import type { Model } from '../assets/model.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PropState } from '../sim/state.ts';
import { isHeldName } from '../world/model-name.ts';
import { type ContactShadows, findSupport } from './contact-shadows.ts';
import { lightAt } from './light-at.ts';
import { createInstance, type Instance, ModelBatch } from './model-batch.ts';
import { PosedProps } from './posed-props.ts';
import type { Stage } from './stage.ts';

/** How many props that have moved get their light and their ground found again in one frame. */
const SURVEYS_PER_FRAME = 48;
/** How far a prop moves before that is due, in metres. */
const SURVEY_DISTANCE = 0.04;
/** The same, before it is asked again whether the eye can see it. */
const SIGHT_MARGIN = 0.5;
/** How much further than at rest a sequence is taken to throw a model's vertices. */
const ANIMATED_REACH = 3;
const FLASH_SECONDS = 0.35;
/** A pickup turns and bobs by these radians a second, and bobs by this many metres. */
const PICKUP = { spin: 2.2, bobRate: 2.6, bob: 0.07 };
const UP = new THREE.Vector3(0, 1, 0);

const _spin = new THREE.Quaternion();

interface Kind {
  model: Model;
  /** One for each scene that it is drawn in. */
  batches: Map<THREE.Scene, ModelBatch>;
  isRound: boolean;
  isReady: boolean;
  reach?: number;
  loading?: Promise<void>;
}

class DrawnProp {
  readonly instance = createInstance();
  readonly support = new THREE.Plane();
  readonly surveyedAt = new THREE.Vector3(Infinity, 0, 0);
  readonly before = { position: new THREE.Vector3(), rotation: new THREE.Quaternion() };
  readonly latest = { position: new THREE.Vector3(), rotation: new THREE.Quaternion() };
  /** In seconds of simulation. */
  frozenAt = -Infinity;
  /** The last `record` in which the prop existed. */
  seen = 0;
  isInSky = false;
  /** What the stage's counts were when its light was found, and when it was found to be in sight or not. */
  lightSwitches = 0;
  sightChanges = -1;
  readonly sightedAt = new THREE.Vector3();
  isSeen = true;
}

/** From its centre to its furthest vertex. A tree's crown lies far outside its collision. */
function reachOf(model: Model): number {
  let most = 0;
  for (const { positions: p } of model.meshes()) {
    for (let at = 0; at < p.length; at += 3) most = Math.max(most, p[at] ** 2 + p[at + 1] ** 2 + p[at + 2] ** 2);
  }
  return Math.sqrt(most);
}

function setRotation(out: THREE.Quaternion, { x, y, z, w }: Readonly<Quat>): void {
  out.set(x, y, z, w);
}

/** The simulation's props, between their last two poses. */
export class Props {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #contactShadows: ContactShadows;
  readonly #posed: PosedProps;
  readonly #kinds = new Map<string, Kind>();
  readonly #drawn = new Map<string, DrawnProp>();
  #records = 0;
  #nextSurvey = 0;

  constructor(stage: Stage, sim: Simulation, contactShadows: ContactShadows) {
    this.#stage = stage;
    this.#sim = sim;
    this.#posed = new PosedProps(stage);
    this.#contactShadows = contactShadows;
  }

  /** Notes where the props are, `ticks` after the last time. */
  record(ticks: number): void {
    const { props } = this.#sim.state;
    const stamp = ++this.#records;
    for (const prop of props) {
      const known = this.#drawn.get(prop.id);
      const drawn = known ?? new DrawnProp();
      const { before, latest } = drawn;
      if (ticks === 1) {
        before.position.copy(latest.position);
        before.rotation.copy(latest.rotation);
      }
      latest.position.copy(prop.position);
      setRotation(latest.rotation, prop.rotation);
      if (!known || (ticks !== 0 && ticks !== 1)) {
        before.position.copy(latest.position);
        before.rotation.copy(latest.rotation);
        this.#drawn.set(prop.id, drawn);
      }
      drawn.seen = stamp;
    }
    if (this.#drawn.size === props.length) return;
    for (const [id, { seen }] of this.#drawn) if (seen !== stamp) this.#drawn.delete(id);
  }

  /** Reads and makes the meshes of the models in use now, rather than in the first frame. */
  async prepareModels(): Promise<void> {
    const { props, players } = this.#sim.state;
    const held = players.filter(({ tool }) => isHeldName(tool)).map(({ tool }) => this.#sim.model(tool).prepare?.());
    const kinds = props.map(({ model }) => this.#kind(model));
    // A sketch does not wait for what needs textures: that appears as it comes.
    const { isSketch } = this.#stage;
    const needed = kinds.filter(({ model }) => !isSketch || model.sketch).map(({ loading }) => loading);
    await Promise.all(isSketch ? needed : [...held, ...needed]);
    const { scene } = this.#stage;
    for (const { model, batches, isReady } of this.#kinds.values())
      if (isReady && !model.limb && batches.size === 0) batches.set(scene, new ModelBatch(this.#stage, model.meshes()));
  }

  flash(id: string, time: number): void {
    const drawn = this.#drawn.get(id);
    if (drawn) drawn.frozenAt = time;
  }

  /** Forgets where a prop came from. */
  jump(id: string): void {
    const drawn = this.#drawn.get(id);
    drawn?.before.position.copy(drawn.latest.position);
    drawn?.before.rotation.copy(drawn.latest.rotation);
  }

  /** Where a point of a prop is drawn. With no such prop, it is a point of the world already. */
  toWorld(out: THREE.Vector3, id: string, point: Readonly<Vec3>): THREE.Vector3 {
    const instance = this.find(id);
    out.copy(point);
    return instance ? out.applyQuaternion(instance.rotation).add(instance.position) : out;
  }

  /** The prop as the last `blend` placed it. */
  find(id: string): Instance | undefined {
    return this.#drawn.get(id)?.instance;
  }

  blend(alpha: number, time: number): void {
    const { props } = this.#sim.state;
    // Surveys go on from where the last frame's budget ran out, so every prop gets its turn.
    const first = this.#nextSurvey;
    let surveys = 0;
    for (let n = 0; n < props.length; n++) {
      const index = (first + n) % props.length;
      const drawn = this.#drawn.get(props[index].id)!;
      const { before, latest, instance, surveyedAt } = drawn;
      instance.position.lerpVectors(before.position, latest.position, alpha);
      instance.rotation.slerpQuaternions(before.rotation, latest.rotation, alpha);
      const moved = surveyedAt.distanceToSquared(instance.position);
      const isStale = moved > SURVEY_DISTANCE ** 2 || drawn.lightSwitches !== this.#stage.lightSwitches;
      if (moved === Infinity || (isStale && surveys < SURVEYS_PER_FRAME)) {
        this.#survey(drawn, props[index]);
        surveys++;
        this.#nextSurvey = index + 1;
      }
      if (props[index].role !== 'pickup') continue;
      // Out of step by their place, so that a row of them ripples.
      const phase = 0.7 * (latest.position.x + latest.position.z);
      instance.position.y += PICKUP.bob * Math.sin(time * PICKUP.bobRate + phase);
      instance.rotation.premultiply(_spin.setFromAxisAngle(UP, time * PICKUP.spin + phase));
    }
  }

  update(time: number): void {
    const { props, players, constraints } = this.#sim.state;
    for (const { grip } of players) {
      const held = grip && this.find(grip.prop);
      if (held) held.highlight = 1;
    }
    for (const prop of props) if (!prop.hidden) this.#add(this.#drawn.get(prop.id)!, prop, time);
    this.#posed.flush(constraints);
    for (const { batches } of this.#kinds.values()) for (const batch of batches.values()) batch.flush();
    for (const { grip } of players) {
      const held = grip && this.find(grip.prop);
      if (held) held.highlight = 0;
    }
  }

  #survey(drawn: DrawnProp, { size, role }: PropState): void {
    const { instance, support, surveyedAt } = drawn;
    lightAt(instance.probe, this.#stage, this.#sim.world, instance.position);
    if (role !== 'mover') findSupport(support, this.#sim.world, instance.position, size);
    drawn.isInSky = this.#stage.sight.isInSky(instance.position);
    drawn.lightSwitches = this.#stage.lightSwitches;
    surveyedAt.copy(instance.position);
  }

  /** Asked again only when the eye has entered another part of the map, or the prop has moved. */
  #isSeen(drawn: DrawnProp, kind: Kind, { animation }: PropState): boolean {
    const { sight } = this.#stage;
    const { instance, sightedAt } = drawn;
    if (drawn.sightChanges !== sight.changes || sightedAt.distanceToSquared(instance.position) > SIGHT_MARGIN ** 2) {
      drawn.sightChanges = sight.changes;
      kind.reach ??= reachOf(kind.model);
      const { x, y, z } = instance.stretch;
      const radius = kind.reach * Math.max(x, y, z) * (animation ? ANIMATED_REACH : 1);
      drawn.isSeen = sight.sees(sightedAt.copy(instance.position), radius + SIGHT_MARGIN);
    }
    return drawn.isSeen;
  }

  #add(drawn: DrawnProp, prop: PropState, time: number): void {
    const { instance, support, frozenAt, isInSky } = drawn;
    const { size, color, role, animation } = prop;
    const kind = this.#kind(prop.model);
    const { model, batches } = kind;
    instance.stretch.set(size.x / model.size.x, size.y / model.size.y, size.z / model.size.z);
    // A ragdoll's skin needs all its parts, seen or not.
    if (!kind.isReady || !(isInSky || model.limb || this.#isSeen(drawn, kind, prop))) return;
    instance.tint = color;
    instance.flash = Math.min(1, Math.max(0, 1 - (time - frozenAt) / FLASH_SECONDS)) ** 2;
    if (role !== 'mover' && !isInSky) this.#contactShadows.add(instance, size, kind.isRound, support);
    const scene = isInSky ? this.#stage.skyScene : this.#stage.scene;
    const elapsed = animation ? time - animation.startTick * this.#sim.world.tick : 0;
    if (model.limb) this.#posed.addLimb(prop.id, model, instance);
    else if (!animation || !this.#posed.animate(model, instance, animation.sequence, elapsed, scene)) {
      if (!batches.has(scene)) batches.set(scene, new ModelBatch(this.#stage, model.meshes(), scene));
      batches.get(scene)!.add(instance);
    }
  }

  /** A model whose files no host has awaited shows once they are read. */
  #kind(name: string): Kind {
    let kind = this.#kinds.get(name);
    if (!kind) {
      const model = this.#sim.model(name);
      const isRound = model.shapes.every(({ type }) => type === 'sphere');
      const made: Kind = { model, isRound, batches: new Map(), isReady: !model.prepare || model.rig?.() !== undefined };
      const sketch = this.#stage.isSketch ? model.sketch?.() : undefined;
      made.loading = (sketch ?? model.prepare?.())?.then(() => {
        made.isReady = true;
      });
      this.#kinds.set(name, made);
      kind = made;
    }
    return kind;
  }
}
