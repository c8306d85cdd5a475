import * as THREE from 'three';
import { THRUSTER_NOZZLE, thrusterMeshes } from '../assets/thruster-model.ts';
import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace } from '../collision/trace.ts';
import type { Rgb } from '../core/color.ts';
import { copyVec3, setVec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { ConstraintState, ThrusterState } from '../sim/state.ts';
import { Cords, createCord, sagOf } from './cords.ts';
import { InstanceBuffer } from './instances.ts';
import { createInstance, ModelBatches } from './model-batch.ts';
import type { Props } from './props.ts';
import { FLAME_FRAGMENT, FLAME_VERTEX } from './shaders/devices.ts';
import type { Sprites } from './sprites.ts';
import { DrawOrder, type Stage } from './stage.ts';

/** In metres. */
const ROPE_RADIUS = 0.022;
const FLAME_LENGTH = 1.05;
const FLAME_GLOW: Rgb = [1, 0.35, 0.06];
const UP = new THREE.Vector3(0, 1, 0);

const _rope = createCord(ROPE_RADIUS);
const _trace = Object.assign(createTrace(), { mask: Contents.BlocksProps });
const _thruster = createInstance();
const _point = new THREE.Vector3();
const _axis = new THREE.Vector3();
const _light: [number, number, number] = [0, 0, 0];

function createFlameGeometry(): THREE.InstancedBufferGeometry {
  const tube = new THREE.CylinderGeometry(1, 1, 1, 12, 12, true).translate(0, 0.5, 0);
  return new THREE.InstancedBufferGeometry()
    .setAttribute('position', tube.getAttribute('position'))
    .setIndex(tube.index);
}

/** Ropes and thrusters, fixed to props as they are drawn. */
export class Devices {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  readonly #sprites: Sprites;
  readonly #ropes: Cords;
  readonly #bodies: ModelBatches<'thruster'>;
  readonly #flames: InstanceBuffer;

  constructor(stage: Stage, sim: Simulation, props: Props, sprites: Sprites) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
    this.#sprites = sprites;
    this.#ropes = new Cords(stage, 'rope');
    this.#bodies = new ModelBatches(stage, thrusterMeshes);
    const geometry = createFlameGeometry();
    const material = stage.createMaterial({ vertex: FLAME_VERTEX, fragment: FLAME_FRAGMENT, blended: true });
    stage.scene.add(stage.createLooseMesh(geometry, material, DrawOrder.beam));
    this.#flames = new InstanceBuffer([geometry], { place: 3, axis: 3, size: 3 });
  }

  update(): void {
    const { constraints, thrusters } = this.#sim.state;
    for (const constraint of constraints) if (constraint.type === 'rope') this.#addRope(constraint);
    for (let n = 0; n < thrusters.length; n++) this.#addThruster(thrusters[n], n);
    this.#ropes.flush();
    this.#bodies.flush();
    this.#flames.flush();
  }

  #addRope({ a, b, anchorA, anchorB, length }: ConstraintState): void {
    const probe = (this.#props.find(a) ?? this.#props.find(b))?.probe;
    if (!probe) return;
    const start = this.#props.toWorld(_rope.start, a, anchorA);
    const end = this.#props.toWorld(_rope.end, b, anchorB);
    _rope.sag = sagOf(length, start.distanceTo(end));
    const drop = _rope.sag + Math.abs(start.y - end.y) + 1;
    resetTrace(_trace);
    copyVec3(_trace.from, _point.lerpVectors(start, end, 0.5));
    setVec3(_trace.delta, 0, -drop, 0);
    if (_rope.sag > 0) this.#sim.world.trace(_trace);
    _rope.floor = _point.y - drop * _trace.fraction + ROPE_RADIUS;
    for (let channel = 0; channel < 3; channel++) _light[channel] = probe.cube[6 + channel];
    this.#ropes.add(_rope, _light, probe.sun);
  }

  #addThruster({ prop, anchor, direction, firing }: ThrusterState, index: number): void {
    const host = this.#props.find(prop);
    if (!host) return;
    const { position, rotation, probe } = _thruster;
    this.#props.toWorld(position, prop, anchor);
    rotation.setFromUnitVectors(UP, _axis.copy(direction).negate().normalize()).premultiply(host.rotation);
    probe.cube.set(host.probe.cube);
    probe.sun = host.probe.sun;
    this.#bodies.get('thruster').add(_thruster);
    if (!firing) return;

    _axis.applyQuaternion(host.rotation);
    _point.copy(position).addScaledVector(_axis, THRUSTER_NOZZLE.y - 0.01);
    const at = this.#flames.addPoint(_point, this.#stage.origin);
    const { data } = this.#flames;
    _axis.toArray(data, at + 3);
    data[at + 6] = THRUSTER_NOZZLE.radius;
    data[at + 7] = FLAME_LENGTH;
    data[at + 8] = index * 2.4;
    this.#sprites.add('glow', _point.addScaledVector(_axis, 0.12), 0.36, FLAME_GLOW, 0.8);
  }
}
