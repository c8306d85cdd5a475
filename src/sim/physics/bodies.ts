import type { Regions } from './regions.ts';

/** All that the simulation asks of the rigid-body engine. */
export type Bodies = { [Key in keyof Regions]: Regions[Key] };

const ignore = () => {};

/** For a copy of a world whose props another host moves. */
export const NO_BODIES: Bodies = {
  awake: [],
  tended: [],
  addProp: ignore,
  removeProp: ignore,
  setBlocks: ignore,
  setMotion: ignore,
  applyImpulse: ignore,
  setFrozen: ignore,
  followState: ignore,
  addConstraint: ignore,
  removeConstraint: ignore,
  driveMotor: ignore,
  placeObstacle: ignore,
  removeObstacle: ignore,
  prepare: ignore,
  step: ignore,
  dispose: ignore,
};
