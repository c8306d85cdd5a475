import type { BrushSet } from '../../../collision/solid-data.ts';
import { clamp, DEGREE } from '../../../core/math.ts';
import { anglesOfQuat, multiplyQuat, type Quat, quat, quatFromAxisAngle, rotate, UP } from '../../../core/quat.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import { fromTriple, toTriple, vec3 } from '../../../core/vec3.ts';
import { type Entity, numberOf, tripleOf } from '../formats/entities.ts';

// An entity's keys in our units and axes, and within what our schemas take.

export type Point = [number, number, number];

/** Source's pitch and roll turn about these, right-handed. */
export const PITCH_AXIS = vec3(0, 0, -1);
export const ROLL_AXIS = vec3(1, 0, 0);

export function toPoint([x, y, z]: Readonly<Point>): Point {
  return [x * SOURCE_UNIT, z * SOURCE_UNIT, 0 - y * SOURCE_UNIT];
}

export const originOf = (entity: Entity) => toPoint(tripleOf(entity, 'origin'));

export function rotationOf([pitch, yaw, roll]: Readonly<Point>): Quat {
  const rotation = yaw === 0 ? quat() : quatFromAxisAngle(quat(), UP, yaw * DEGREE);
  if (pitch !== 0) multiplyQuat(rotation, rotation, quatFromAxisAngle(quat(), PITCH_AXIS, pitch * DEGREE));
  if (roll !== 0) multiplyQuat(rotation, rotation, quatFromAxisAngle(quat(), ROLL_AXIS, roll * DEGREE));
  return rotation;
}

/** Degrees about X, Y and Z. */
export function toRotate(rotation: Readonly<Quat>): Point {
  if (rotation.w === 1) return [0, 0, 0];
  const [yaw, pitch, roll] = anglesOfQuat(rotation);
  return [pitch / DEGREE, yaw / DEGREE, roll / DEGREE];
}

/** The unit vector that a key's angles point along. Rounding leaves those along an axis exactly so. */
export function directionOf(entity: Entity, key: string): Point {
  const { x, y, z } = rotate(vec3(), ROLL_AXIS, rotationOf(tripleOf(entity, key)));
  const round = (part: number) => Math.round(part * 1e9) / 1e9 + 0;
  return [round(x), round(y), round(z)];
}

export const scaled = ([x, y, z]: Point, by: number): Point => [x * by + 0, y * by + 0, z * by + 0];
export const sum = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const turned = (point: Point, by: Readonly<Quat>): Point => toTriple(rotate(vec3(), fromTriple(point), by));

const toSeconds = (value: number) => clamp(value, 0, 1e6);
export const secondsOf = (entity: Entity, key: string, fallback = 0) => toSeconds(numberOf(entity, key, fallback));

/** In metres a second, for a key that must be more than 0. */
export const speedOf = (entity: Entity, key: string, fallback: number) =>
  clamp((Math.abs(numberOf(entity, key)) || fallback) * SOURCE_UNIT, 0.001, 1000);

/** The box around brushes from `first` up to `end`. */
export function boxOf({ bounds }: BrushSet, first = 0, end = bounds.length / 6): { min: Point; max: Point } {
  const corner = (offset: number, pick: (a: number, b: number) => number) => {
    let value = bounds[first * 6 + offset] ?? 0;
    for (let index = first + 1; index < end; index++) value = pick(value, bounds[index * 6 + offset]);
    return clamp(value, -1e7, 1e7);
  };
  return {
    min: [corner(0, Math.min), corner(1, Math.min), corner(2, Math.min)],
    max: [corner(3, Math.max), corner(4, Math.max), corner(5, Math.max)],
  };
}
