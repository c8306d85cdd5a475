import * as THREE from 'three';
import type { Model } from '../assets/model.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PropState } from '../sim/state.ts';
import { type ContactShadows, findSupport } from './contact-shadows.ts';
import { createInstance, type Instance, ModelBatch } from './model-batch.ts';
import type { Stage } from './stage.ts';

/** How many props that have moved get their light and their ground found again in one frame. */
const SURVEYS_PER_FRAME = 48;
/** How far a prop moves before that is due, in metres. */
const SURVEY_DISTANCE = 0.04;
const FLASH_SECONDS = 0.35;
/** A pickup turns and bobs by these radians a second, and bobs by this many metres. */
const PICKUP = { spin: 2.2, bobRate: 2.6, bob: 0.07 };
const UP = new THREE.Vector3(0, 1, 0);

const _spin = new THREE.Quaternion();

interface Kind {
  model: Model;
  batch: ModelBatch;
  isRound: boolean;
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
}

function setRotation(out: THREE.Quaternion, { x, y, z, w }: Readonly<Quat>): void {
  out.set(x, y, z, w);
}

/** The simulation's props, between their last two poses. */
export class Props {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #contactShadows: ContactShadows;
  readonly #kinds = new Map<string, Kind>();
  readonly #drawn = new Map<string, DrawnProp>();
  #records = 0;
  #nextSurvey = 0;

  constructor(stage: Stage, sim: Simulation, contactShadows: ContactShadows) {
    this.#stage = stage;
    this.#sim = sim;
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

  /** Makes the meshes of the models in use now, rather than in the first frame. */
  prepareModels(): void {
    for (const { model } of this.#sim.state.props) if (!this.#kinds.has(model)) this.#addKind(model);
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
      if (moved === Infinity || (moved > SURVEY_DISTANCE ** 2 && surveys < SURVEYS_PER_FRAME)) {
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
    const { props, players } = this.#sim.state;
    for (const { grip } of players) {
      const held = grip && this.find(grip.prop);
      if (held) held.highlight = 1;
    }
    for (const prop of props) this.#add(this.#drawn.get(prop.id)!, prop, time);
    for (const { batch } of this.#kinds.values()) batch.flush();
  }

  #survey({ instance, support, surveyedAt }: DrawnProp, { size }: PropState): void {
    this.#sim.world.lightAt(instance.probe, instance.position);
    findSupport(support, this.#sim.world, instance.position, size);
    surveyedAt.copy(instance.position);
  }

  #add({ instance, support, frozenAt }: DrawnProp, { model, size, color, role }: PropState, time: number): void {
    const kind = this.#kinds.get(model) ?? this.#addKind(model);
    const natural = kind.model.size;
    instance.stretch.set(size.x / natural.x, size.y / natural.y, size.z / natural.z);
    instance.tint = color;
    instance.flash = Math.min(1, Math.max(0, 1 - (time - frozenAt) / FLASH_SECONDS)) ** 2;
    kind.batch.add(instance);
    instance.highlight = 0;
    if (role !== 'mover') this.#contactShadows.add(instance, size, kind.isRound, support);
  }

  #addKind(name: string): Kind {
    const model = this.#sim.model(name);
    const isRound = model.shapes.every(({ type }) => type === 'sphere');
    const kind = { model, batch: new ModelBatch(this.#stage, model.meshes()), isRound };
    this.#kinds.set(name, kind);
    return kind;
  }
}
