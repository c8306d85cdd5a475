import * as z from 'zod';
import { blame, check, readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import { clamp, DEGREE, wrapAngle } from '../core/math.ts';
import { vectorSchema, versionSchema } from '../core/schema.ts';
import { fromSourcePoint, fromSourceYaw } from '../core/units.ts';
import { length, toTriple, type Vec3, vec3 } from '../core/vec3.ts';
import { MAX_PITCH } from '../sim/view.ts';

export interface CameraPose {
  /** Seconds from the start. */
  time: number;
  eye: Vec3;
  yaw: number;
  pitch: number;
}

const MOST_FRAMES = 99_999;
/** For a key with no `seconds`: metres a second, and the least time. */
const USUAL_SPEED = 5;
const LEAST_SECONDS = 1;
/** A `setpos` line gives the feet. In Source's units. */
const EYE_HEIGHT = 64;

const degrees = z.number().min(-1e6).max(1e6);
const keySchema = z.strictObject({
  at: vectorSchema.optional(),
  look: z.tuple([degrees, degrees]).optional(),
  run: z.string().optional(),
  seconds: z.number().min(0.001).max(1e5).optional(),
});
export const pathSchema = z.strictObject({
  version: versionSchema,
  fps: z.number().min(0.1).max(240).default(30),
  keys: z.array(keySchema).min(2).max(10_000),
});

/** x, y, z, yaw, pitch. */
type Channels = number[];

function numbersAfter(command: string, line: string): number[] | undefined {
  const numbers = new RegExp(`(?:^|;)\\s*${command}(?:_exact)?\\s+([^;]*)`, 'i')
    .exec(line)?.[1]
    .trim()
    .split(/\s+/)
    .map(Number);
  return numbers?.every((value) => Math.abs(value) < 1e9) ? numbers : undefined;
}

/** What a key leaves out stays as it was. */
function channelsOf({ at, look, run = '' }: z.output<typeof keySchema>, before?: Channels): Channels {
  const [place, angles] = ['setpos', 'setang'].map((command) => numbersAfter(command, run));
  if (run !== '' && (place?.length !== 3 || (/setang/i.test(run) && !(angles && angles.length > 1)))) {
    throw new InputError('"run" takes a line as getpos prints it: setpos X Y Z;setang PITCH YAW 0.');
  }
  const eye =
    at ??
    (place && toTriple(fromSourcePoint(vec3(), place[0], place[1], place[2] + EYE_HEIGHT))) ??
    before?.slice(0, 3);
  if (!eye) throw new InputError('The first key needs "at", or "run" with a setpos line.');
  const [yaw, pitch] = look?.map((angle) => angle * DEGREE) ??
    (angles && [fromSourceYaw(angles[1]), wrapAngle(-angles[0] * DEGREE)]) ??
    before?.slice(3) ?? [0, 0];
  // The short way round.
  return [...eye, before ? before[3] + wrapAngle(yaw - before[3]) : yaw, pitch];
}

/** The speed through a key: none at the ends and where a channel turns back, so that the camera never overshoots. */
function slopeAt(keys: readonly Channels[], times: readonly number[], key: number, channel: number): number {
  if (key === 0 || key === keys.length - 1) return 0;
  const [before, after] = [key - 1, key].map(
    (from) => (keys[from + 1][channel] - keys[from][channel]) / (times[from + 1] - times[from]),
  );
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** Reads a camera path, and gives the camera for each frame of a smooth flight through its keys. */
export async function readCameraPath(source: ByteSource): Promise<{ fps: number; frames: CameraPose[] }> {
  const document = await readYaml(source);
  const { fps, keys: written } = check(document, pathSchema);
  const keys: Channels[] = [];
  const times: number[] = [];
  for (const [index, key] of written.entries()) {
    const before = keys.at(-1);
    const channels = blame(document, ['keys', index], () => channelsOf(key, before));
    const distance = before ? length(vec3(...[0, 1, 2].map((axis) => channels[axis] - before[axis]))) : 0;
    times.push(before ? times[index - 1] + (key.seconds ?? Math.max(distance / USUAL_SPEED, LEAST_SECONDS)) : 0);
    keys.push(channels);
  }
  const count = Math.round(times.at(-1)! * fps) + 1;
  if (count > MOST_FRAMES) throw document.error(['keys'], `This makes ${count} frames. The limit is ${MOST_FRAMES}.`);

  let key = 0;
  const frames = Array.from({ length: count }, (_, frame) => {
    const time = frame / fps;
    while (key < keys.length - 2 && time > times[key + 1]) key++;
    const span = times[key + 1] - times[key];
    const t = Math.min((time - times[key]) / span, 1);
    const [x, y, z, yaw, pitch] = keys[key].map((from, channel) => {
      const [leaving, arriving] = [key, key + 1].map((end) => slopeAt(keys, times, end, channel) * span);
      return (
        from + (keys[key + 1][channel] - from) * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t)
      );
    });
    return { time, eye: vec3(x, y, z), yaw: wrapAngle(yaw), pitch: clamp(pitch, -MAX_PITCH, MAX_PITCH) };
  });
  return { fps, frames };
}
