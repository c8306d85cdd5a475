import { emptyBounds, growBounds } from '../core/bounds.ts';
import { groupBy } from '../core/group.ts';
import { toSourcePoint, toSourceYaw } from '../core/units.ts';
import { type Triple, toTriple, type Vec3 } from '../core/vec3.ts';

/** One place where the walk met a fault. */
export interface Sighting {
  /** The feet. */
  position: Vec3;
  /** Towards the fault. */
  yaw: number;
  cause: string;
}

/** A fault, which may stretch over many places. */
export interface Finding {
  /** What it is, in words. */
  cause: string;
  /** Where to stand to see it: the feet, in metres, and the same as a line for Propyard's or the game's console. */
  position: Triple;
  setpos: string;
  /** Around all of its places. */
  min: Triple;
  max: Triple;
}

/** Sightings in touching cubes of this side, in metres, are one fault. */
const GROUP_SIDE = 2;
const OFFSETS = [-1, 0, 1];

const rounded = (places: number) => (value: number) => Number(value.toFixed(places)) + 0;
const inMillimetres = (point: Vec3) => toTriple(point).map(rounded(3)) as unknown as Triple;

export function describeSightings(group: readonly Sighting[]): Finding {
  const bounds = emptyBounds();
  for (const { position } of group) growBounds(bounds, position);
  const { min, max } = bounds;
  const offCentre = ({ position: { x, y, z } }: Sighting) =>
    Math.abs(2 * x - min.x - max.x) + Math.abs(2 * y - min.y - max.y) + Math.abs(2 * z - min.z - max.z);
  const { position, yaw, cause } = group.reduce((best, next) => (offCentre(next) < offCentre(best) ? next : best));
  return {
    cause,
    position: inMillimetres(position),
    setpos: `setpos ${toSourcePoint(position).map(rounded(2)).join(' ')};setang 0 ${rounded(0)(toSourceYaw(yaw))} 0`,
    min: inMillimetres(min),
    max: inMillimetres(max),
  };
}

/** One finding for each run of neighbouring sightings, the longest first. */
export function groupSightings(sightings: readonly Sighting[]): Finding[] {
  const cubeOf = ({ position }: Sighting) => toTriple(position).map((metres) => Math.floor(metres / GROUP_SIDE));
  const cubes = groupBy(sightings, (sighting) => cubeOf(sighting).join());
  const groups: Sighting[][] = [];
  for (const [key, first] of cubes) {
    cubes.delete(key);
    const joined = [first];
    for (const [sighting] of joined) {
      const [x, y, z] = cubeOf(sighting);
      for (const near of OFFSETS.flatMap((i) =>
        OFFSETS.flatMap((j) => OFFSETS.map((k) => `${x + i},${y + j},${z + k}`)),
      )) {
        if (cubes.has(near)) joined.push(cubes.get(near)!);
        cubes.delete(near);
      }
    }
    groups.push(joined.flat());
  }
  return groups.sort((a, b) => b.length - a.length).map(describeSightings);
}
