import {
  addScaled,
  cross,
  dot,
  isZero,
  normalize,
  readVec3,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import type { Affine } from '../affine.ts';
import type { Hitbox, Zone } from '../avatar/hitboxes.ts';
import { zoneOfBone } from './names.ts';
import type { Puppet } from './puppet.ts';

/** The share of a part's skin at each end that may lie outside its capsule: horns, hair and stray weights. */
const OUTLIERS = 0.02;
/** Triangles that are sampled, at most. */
const MOST_TRIANGLES = 20_000;
/** In metres. A thinner part is left to its neighbours. */
const THINNEST = 0.012;
/** For bones whose names say nothing: each zone lies below that share of the height. */
const BANDS: [number, Zone][] = [
  [0.45, 'legs'],
  [0.62, 'stomach'],
  [0.82, 'chest'],
];

export type ZoneChoices = ReadonlyMap<number, Zone | 'none'>;

/** For each node, the points of the skin that it moves most. `owners` says which node stands for which. */
function gatherSkin(puppet: Puppet, owners: readonly number[]): Map<number, Vec3[]> {
  const { meshes, bones } = puppet.data;
  // What is fixed to a skinned body is a sword or a hat.
  const hasSkin = bones.some(({ isRigid }) => !isRigid);
  const skip = Math.ceil(meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0) / MOST_TRIANGLES);
  const points = new Map<number, Vec3[]>();
  puppet.vertices().forEach((positions, mesh) => {
    const { indices, joints, weights } = meshes[mesh];
    for (let corner = 0; corner < indices.length; corner += corner % 3 === 2 ? 3 * skip - 2 : 1) {
      let slot = indices[corner] * 4;
      for (let n = slot + 1; n < indices[corner] * 4 + 4; n++) if (weights![n] > weights![slot]) slot = n;
      const { node, isRigid } = bones[joints![slot]];
      if (isRigid && hasSkin) continue;
      if (!points.has(owners[node])) points.set(owners[node], []);
      points.get(owners[node])!.push(readVec3(vec3(), positions, 3 * indices[corner]));
    }
  });
  return points;
}

/** The box on those axes around the points, with its longest side first. */
function boxAround(points: readonly Vec3[], along: Vec3, hint: Vec3) {
  const second = normalize(vec3(), cross(vec3(), along, hint));
  const center = vec3();
  const sides = [along, second, cross(vec3(), along, second)].map((axis) => {
    const sorted = Float64Array.from(points, (point) => dot(point, axis)).sort();
    const cut = Math.floor(sorted.length * OUTLIERS);
    const [low, high] = [sorted[cut], sorted[sorted.length - 1 - cut]];
    addScaled(center, center, axis, (low + high) / 2);
    return { axis, half: (high - low) / 2 };
  });
  const volume = isZero(second) ? Infinity : sides[0].half * sides[1].half * sides[2].half;
  return { center, volume, sides: sides.sort((a, b) => b.half - a.half) };
}

/** One capsule around a part, or a few side by side for a flat one, such as a chest. */
function fitCapsules(points: readonly Vec3[], place: Affine): { a: Vec3; b: Vec3; radius: number }[] {
  const [x, y, z, joint] = [0, 1, 2, 3].map((n) => vec3(place[n], place[n + 4], place[n + 8]));
  const middle = points.reduce((sum, point) => addScaled(sum, sum, point, 1 / points.length), vec3());
  const outward = subtract(vec3(), middle, joint);
  const frames = [y, outward, outward].map((along, n) => [normalize(vec3(), along), n === 1 ? x : z]);
  const { center, sides } = frames
    .map(([along, hint]) => boxAround(points, along, hint))
    .reduce((best, box) => (box.volume < best.volume ? box : best));
  const [long, wide, thin] = sides;
  if (!(wide.half > THINNEST)) return [];
  const count = Math.min(Math.round(wide.half / Math.max(thin.half, THINNEST) + 0.1), 3);
  const radius = count > 1 ? Math.max(thin.half, wide.half / count) * 1.1 : (wide.half + thin.half) * 0.55;
  const reach = Math.max(0, long.half - 0.75 * radius);
  return Array.from({ length: count }, (_, n) => {
    const shift = count > 1 ? ((2 * n) / (count - 1) - 1) * (wide.half - 0.9 * radius) : 0;
    const at = addScaled(vec3(), center, wide.axis, shift);
    return { a: addScaled(vec3(), at, long.axis, -reach), b: addScaled(vec3(), at, long.axis, reach), radius };
  });
}

/** Undoes an affine map that may stretch. Undefined if it flattens. */
function intoNode(place: Affine, point: Readonly<Vec3>): Vec3 | undefined {
  const [x, y, z, joint] = [0, 1, 2, 3].map((n) => vec3(place[n], place[n + 4], place[n + 8]));
  const from = subtract(vec3(), point, joint);
  const rows = [cross(vec3(), y, z), cross(vec3(), z, x), cross(vec3(), x, y)];
  const factor = 1 / dot(x, rows[0]);
  return Number.isFinite(factor) ? scale(from, vec3(...rows.map((row) => dot(row, from))), factor) : undefined;
}

/**
 * Fits capsules to a puppet that stands on the origin, in metres. Their ends are in their nodes' spaces.
 * Also gives the zone of each node that is part of the body.
 */
export function fitHitboxes(puppet: Puppet, height: number, chosen: ZoneChoices) {
  const { nodes, bones } = puppet.data;
  const hasSkin = bones.some(({ isRigid }) => !isRigid);
  const rigid = new Set(bones.flatMap(({ node, isRigid }) => (isRigid && hasSkin ? node : [])));
  const named = nodes.map(({ name }, node) => chosen.get(node) ?? (rigid.has(node) ? undefined : zoneOfBone(name)));
  const owners: number[] = [];
  nodes.forEach(({ parent }, node) => {
    owners.push(!named[node] && parent >= 0 && named[owners[parent]] ? owners[parent] : node);
  });
  const skin = gatherSkin(puppet, owners);
  const heightOf = (node: number) => {
    const points = skin.get(node);
    return points ? points.reduce((sum, { y }) => sum + y, 0) / points.length : puppet.places[node][7];
  };
  const trunk = [...skin].flatMap(([node, points]) => (/torso|chest|stomach/.test(named[node] ?? '') ? points : []));
  const lowest = trunk.reduce((least, { y }) => Math.min(least, y), height);
  const waist = lowest + 0.48 * (trunk.reduce((most, { y }) => Math.max(most, y), 0) - lowest);
  const zones = owners.map((owner): Zone | undefined => {
    const zone = named[owner];
    if (zone === 'torso') return heightOf(owner) > waist ? 'chest' : 'stomach';
    if (zone || !skin.has(owner)) return zone === 'none' ? undefined : zone;
    return BANDS.find(([share]) => heightOf(owner) < share * height)?.[1] ?? 'head';
  });

  const hitboxes: Hitbox[] = [];
  for (const [bone, points] of skin) {
    const [zone, place] = [zones[bone], puppet.places[bone]];
    for (const capsule of zone ? fitCapsules(points, place) : []) {
      const [a, b] = [intoNode(place, capsule.a), intoNode(place, capsule.b)];
      if (zone && a && b) hitboxes.push({ bone, zone, a, b, radius: capsule.radius });
    }
  }
  // What has no hitbox still turns with the part that carries it.
  for (const [node, { parent }] of nodes.entries()) if (!zones[node] || rigid.has(node)) zones[node] = zones[parent];
  return { hitboxes, zones };
}
