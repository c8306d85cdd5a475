import * as THREE from 'three';
import { DEGREE } from '../core/math.ts';
import { setVec3, type Vec3 } from '../core/vec3.ts';

/** In metres. The near plane's corners must stay inside the player's hull. */
const NEAR = 0.08;
const FAR = 30_000;
/** The render origin moves in steps of this many metres, which 32 bits hold exactly. */
const ORIGIN_STEP = 16;
/** Radians. A spawn faces along an axis, and SwiftShader garbles triangles with a vertex exactly in the eye's plane. */
const NUDGE = 1e-4;

function snapToOrigin(coordinate: number): number {
  return Math.round(coordinate / ORIGIN_STEP) * ORIGIN_STEP;
}

/** What the picture is seen from. */
export class Camera {
  /** Set these, in the world, and then `aim`. */
  readonly eye = new THREE.Vector3();
  readonly angles = new THREE.Euler(0, 0, 0, 'YXZ');
  readonly forward = new THREE.Vector3();
  /** Stands where the eye is from the render origin. */
  readonly lens = new THREE.PerspectiveCamera(50, 1, NEAR, FAR);

  /** Moves the render origin to near the eye. `fov` is degrees across a 4:3 picture. */
  aim(origin: Vec3, fov: number, aspect: number, zoom: number): void {
    const { eye, angles, lens } = this;
    setVec3(origin, snapToOrigin(eye.x), snapToOrigin(eye.y), snapToOrigin(eye.z));
    lens.position.copy(eye).sub(origin);
    lens.rotation.set(angles.x + NUDGE / 3, angles.y + NUDGE, 0, 'YXZ');
    lens.aspect = aspect;
    lens.fov = (2 * Math.atan((0.75 / zoom) * Math.tan((fov * DEGREE) / 2))) / DEGREE;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    lens.getWorldDirection(this.forward);
  }

  /** After `aim`: takes another camera's projection, so that the two fill one depth buffer, and perhaps its exact turn. */
  match(other: THREE.PerspectiveCamera, takesTurn: boolean): void {
    const { lens } = this;
    const { fov, aspect, near, far } = other;
    Object.assign(lens, { fov, aspect, near, far });
    lens.projectionMatrix.copy(other.projectionMatrix);
    lens.projectionMatrixInverse.copy(other.projectionMatrixInverse);
    if (!takesTurn) return;
    other.getWorldQuaternion(lens.quaternion);
    lens.updateMatrixWorld();
    lens.getWorldDirection(this.forward);
  }
}
