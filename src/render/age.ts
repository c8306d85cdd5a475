/** Seconds by which an effect may be born ahead of the frame, as one is between two ticks. */
const MOST_AHEAD = 0.5;

/** Seconds since `born`. What comes from a later time, as after a replay has gone back, is for ever old. */
export function ageOf(born: number, time: number): number {
  return born - time > MOST_AHEAD ? Infinity : Math.max(0, time - born);
}
