import type {
  ImpulseJoint,
  World as RapierWorld,
  RevoluteImpulseJoint,
  RigidBody,
} from '@dimforge/rapier3d-deterministic-compat';
import { subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { ConstraintState } from '../state.ts';
import type { Rapier } from './rapier.ts';

/** Newton metres for each radian per second that a motor is short of its speed. */
const MOTOR_GRIP = 60;
/** An idle motor brakes with this share of its torque, so that a cart rolls to a stop. */
const IDLE_BRAKE = 0.12;
/** A trace of stiffness in a ragdoll's joints, per second, without which its limbs swing for ever. */
const JOINT_DRAG = 4;

/** Rapier's joints for the state's constraints. */
export class Joints {
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #origin: Readonly<Vec3>;
  readonly #joints = new Map<string, ImpulseJoint>();
  #ground?: RigidBody;

  constructor(rapier: Rapier, physics: RapierWorld, origin: Readonly<Vec3>) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#origin = origin;
  }

  /** `b` is undefined for the world. */
  add(constraint: ConstraintState, a: RigidBody, b: RigidBody | undefined): void {
    const { JointData, JointAxis, RigidBodyDesc } = this.#rapier;
    const { type, anchorA, frameA, frameB, limits, swing, motor } = constraint;
    if (!b) this.#ground ??= this.#physics.createRigidBody(RigidBodyDesc.fixed());
    const anchorB = b ? constraint.anchorB : subtract(vec3(), constraint.anchorB, this.#origin);
    const data = {
      weld: () => JointData.fixed(anchorB, frameB, anchorA, frameA),
      rope: () => JointData.rope(constraint.length, anchorB, anchorA),
      hinge: () => JointData.revolute(anchorB, anchorA, vec3(1, 0, 0)),
      ball: () => JointData.spherical(anchorB, anchorA),
    }[type]();
    // Rapier measures the second body's angle from the first's, and we measure a's from b's.
    const joint = this.#physics.createImpulseJoint(data, b ?? this.#ground!, a, true);
    joint.setLocalFrame1(anchorB, frameB);
    joint.setLocalFrame2(anchorA, frameA);
    joint.setContactsEnabled(type === 'rope');
    this.#joints.set(constraint.id, joint);

    // The typed classes offer limits only for a hinge.
    const { raw } = this.#physics.impulseJoints;
    const axes = [JointAxis.AngX, JointAxis.AngY, JointAxis.AngZ] as number[];
    if (limits) raw.jointSetLimits(joint.handle, axes[0], limits[0], limits[1]);
    if (swing !== null) for (const axis of axes.slice(1)) raw.jointSetLimits(joint.handle, axis, -swing, swing);
    if (motor) this.drive(constraint);
    else if (limits || swing !== null) {
      for (const axis of type === 'ball' ? axes : axes.slice(0, 1))
        raw.jointConfigureMotorVelocity(joint.handle, axis, 0, JOINT_DRAG);
    }
  }

  remove(id: string): void {
    this.#physics.removeImpulseJoint(this.#joints.get(id)!, true);
    this.#joints.delete(id);
  }

  drive({ id, motor }: ConstraintState): void {
    if (!motor) return;
    const hinge = this.#joints.get(id) as RevoluteImpulseJoint;
    hinge.configureMotorModel(this.#rapier.MotorModel.ForceBased);
    hinge.configureMotorVelocity(motor.speed * motor.throttle, MOTOR_GRIP);
    hinge.setMotorMaxForce(motor.torque * (motor.throttle === 0 ? IDLE_BRAKE : 1));
  }
}
