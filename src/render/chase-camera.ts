import * as THREE from 'three';
import { Contents } from '../collision/contents.ts';
import { createTouch, offerTouch } from '../collision/touch.ts';
import { touchPosedHull } from '../collision/touch-posed.ts';
import { createTrace, resetTrace, setSphereShape } from '../collision/trace.ts';
import { copyVec3, length } from '../core/vec3.ts';
import { propHulls } from '../sim/props/prop-shape.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';

/** In metres from the pivot, turned with the view: where the camera is, and the point ahead that it looks at. */
interface Rig {
  offset: THREE.Vector3;
  target: THREE.Vector3;
  /** How much it trails a jump, from 0 to 1, and for how many seconds of the player's travel it leads them. */
  trail: number;
  lead: number;
  /** Nearer to the pivot than this, the avatar would fill the picture. */
  closest: number;
}

const point = (x: number, y: number, z: number) => new THREE.Vector3(x, y, z);

const RIGS = {
  // Over the shoulder, and looking at a point on the line of sight, so that the crosshair is near where tools aim.
  person: { offset: point(0.5, 0.1, 2.3), target: point(0, 0, -9), trail: 0.15, lead: 0.02, closest: 0.75 },
  seated: { offset: point(0, 1.1, 3.8), target: point(0, 0.1, -3), trail: 0.5, lead: 0.02, closest: 0.75 },
  jelly: { offset: point(0, 1.5, 3.8), target: point(0, 0.35, -1.6), trail: 1, lead: 0.07, closest: 0.85 },
} satisfies Record<string, Rig>;

/** The rig for a jelly is for one this wide, in metres, and grows with it. */
const JELLY_WIDTH = 0.79;
/** In metres. The sphere holds the near plane's corners, and fits above the eye in the player's hull. */
const RADIUS = 0.19;
const MOST_LEAD = 0.6;
/** A first-person field of view would make a jelly a speck. */
const JELLY_ZOOM = 1.2;
/** In the air the camera looks down, to keep the landing place in view: radians for each metre, and at most. */
const DIP = { perMetre: 0.075, most: 0.3 };
/** Per second: how fast the camera backs out once a wall lets it. It goes in at once. */
const RETURN_RATE = 3.5;
/** Clips that stop only players are no wall to the eye. */
const MASK = Contents.BlocksProps | Contents.BlocksRays;

const _trace = createTrace();
const _touch = createTouch();
const _pivot = new THREE.Vector3();
const _boom = new THREE.Vector3();
const _step = new THREE.Vector3();

/** A low camera behind the player, on a boom that shortens to keep it out of walls. */
export class ChaseCamera {
  /** Whether it is pressed against the avatar. */
  isTooClose = false;
  readonly #sim: Simulation;
  readonly #props: Props;
  /** How much of the boom is out, from 0 to 1. */
  #reach = 1;
  #placedAt = -Infinity;

  constructor(sim: Simulation, props: Props) {
    this.#sim = sim;
    this.#props = props;
  }

  /** How much larger it shows things than the player's field of view would. */
  get zoom(): number {
    return this.#sim.rules.view.avatar === 'jelly' ? JELLY_ZOOM : 1;
  }

  /** Takes the player's view in `angles`, and leaves the camera's there. */
  place(position: THREE.Vector3, angles: THREE.Euler, { pose, state }: DrawnPlayer, time: number): void {
    const { hullWidth } = this.#sim.state.movement;
    const isJelly = this.#sim.rules.view.avatar === 'jelly';
    const { offset, target, trail, lead, closest } =
      RIGS[isJelly ? 'jelly' : state.mode === 'seated' ? 'seated' : 'person'];
    const scale = isJelly ? hullWidth / JELLY_WIDTH : 1;
    _pivot.copy(pose.eye);
    if (isJelly) _pivot.y = pose.feet.y + hullWidth / 2;

    _boom.copy(offset).multiplyScalar(scale).applyEuler(angles);
    _boom.add(_step.copy(pose.drift).setY(0).multiplyScalar(lead).clampLength(0, MOST_LEAD));
    _boom.y += trail * pose.trail;
    const eased = 1 - (1 - this.#reach) * Math.exp(-RETURN_RATE * Math.abs(time - this.#placedAt));
    this.#placedAt = time;
    this.#reach = state.mode === 'noclip' ? eased : Math.min(eased, this.#freeShare());
    position.copy(_pivot).addScaledVector(_boom, this.#reach);
    this.isTooClose = this.#reach * _boom.length() < closest * scale;

    _step.subVectors(target, offset);
    angles.x += Math.atan2(_step.y, -_step.z);
    if (isJelly) angles.x -= Math.min(DIP.perMetre * pose.aloft, DIP.most);
    angles.y += Math.atan2(-_step.x, -_step.z);
  }

  /** Loose props are not swept: the camera would lurch at every crate that tumbled past. */
  #freeShare(): number {
    const sim = this.#sim;
    const full = _boom.length();
    const cast = { from: _pivot, direction: _boom, maxDistance: full, mask: MASK, props: false };
    let hit = sim.castSphere({ ...cast, radius: RADIUS });
    if (hit?.startedInside) hit = sim.castSphere({ ...cast, radius: RADIUS / 4 });

    // Movers are swept where they are drawn, which is up to a tick behind where the simulation has them.
    resetTrace(_trace);
    setSphereShape(_trace, RADIUS);
    copyVec3(_trace.from, _pivot);
    copyVec3(_trace.delta, _boom);
    for (const prop of sim.state.props) {
      if (prop.role !== 'mover' || _pivot.distanceTo(prop.position) > full + length(prop.size) + RADIUS) continue;
      const pose = this.#props.find(prop.id)!;
      for (const hull of propHulls(sim, prop))
        if (touchPosedHull(_touch, _trace, hull, pose)) offerTouch(_trace, _touch);
    }
    return Math.min(_trace.fraction, hit ? hit.distance / full : 1);
  }
}
