import { readFileSync } from 'node:fs';
import { Box3, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { avatarMeshes } from '../../src/assets/avatar/index.ts';
import { BUILT_IN_ASSEMBLIES } from '../../src/assets/built-in-assemblies.ts';
import { FINISHES } from '../../src/assets/built-in-materials.ts';
import { BUILT_IN_MODELS } from '../../src/assets/built-in-models.ts';
import { physgunMeshes } from '../../src/assets/physgun-model.ts';
import { slabModel } from '../../src/assets/slab-model.ts';
import { thrusterMeshes } from '../../src/assets/thruster-model.ts';
import { toolgunMeshes } from '../../src/assets/toolgun-model.ts';
import { BODY_PRESETS } from '../../src/world/body-settings.ts';
import { distanceTo, extremesOf, pointsOf } from './shape-distance.ts';
import { dot, trianglesOf } from './triangles.ts';

const worst = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);

/** The share of the surface whose winding disagrees with its normals, and so is drawn inside out or badly lit. */
function insideOutShare(meshes) {
  let [wrong, all] = [0, 0];
  for (const mesh of meshes) {
    for (const { vertices, normal, area } of trianglesOf(mesh)) {
      all += area;
      if (!vertices.every((index) => dot(normal, mesh.normals.subarray(3 * index)) > 0.2)) wrong += area;
    }
  }
  return wrong / all;
}

describe.each(Object.entries(BUILT_IN_MODELS))('the model %s', (_name, model) => {
  const meshes = model.meshes();
  const vertices = meshes.flatMap((mesh) => pointsOf(mesh.positions));
  const half = new Vector3().copy(model.size).multiplyScalar(0.5);
  const longest = 2 * Math.max(...half);

  test('fills its size, around the origin', () => {
    const { min, max } = new Box3().setFromPoints(vertices);
    const errors = [...max.clone().sub(half), ...min.clone().add(half)].map(Math.abs);
    expect(worst(errors), `${[...min, ...max].map((value) => value.toFixed(3))}`).toBeLessThan(0.006);
  });

  test('is cheap to draw and faces outward', () => {
    expect(meshes.length).toBeLessThanOrEqual(3);
    expect(meshes.flatMap(trianglesOf).length).toBeLessThan(5000);
    expect(insideOutShare(meshes)).toBeLessThan(0.001);
  });

  test('has few collision pieces, within its size', () => {
    expect(model.shapes.length).toBeLessThanOrEqual(7);
    for (const { points = [] } of model.shapes) expect(points.length).toBeLessThanOrEqual(3 * 64);
    const corners = model.shapes.flatMap(extremesOf);
    expect(
      new Box3(half.clone().negate(), half.clone())
        .expandByScalar(0.001)
        .containsBox(new Box3().setFromPoints(corners)),
    ).toBe(true);
    // Or it would hover, or sink into the floor.
    if (model.listing) expect(-worst(corners.map(({ y }) => -y))).toBeCloseTo(-half.y, 2);
  });

  test('collides where it is drawn', () => {
    expect(worst(vertices.map(distanceTo(model.shapes)))).toBeLessThan(0.05 + 0.1 * longest);
    const triangles = meshes
      .flatMap(trianglesOf)
      .filter(({ area }) => area > 0)
      .map(({ corners }) => new Triangle(...corners.map((at) => new Vector3(...at))));
    const nearest = new Vector3();
    const gap = (point) =>
      -worst(triangles.map((triangle) => -triangle.closestPointToPoint(point, nearest).distanceTo(point)));
    expect(worst(model.shapes.flatMap(extremesOf).map(gap))).toBeLessThan(0.05 + 0.1 * longest);
  });
});

test('the spawn menu has at least 26 props, each with its own label', () => {
  const labels = Object.values(BUILT_IN_MODELS).flatMap(({ listing }) => listing?.label ?? []);
  expect(new Set(labels).size).toBe(labels.length);
  expect(labels.length).toBeGreaterThanOrEqual(26);
});

test("the docs give each listed prop's size, mass and material", () => {
  const page = readFileSync(new URL('../../docs/props.md', import.meta.url), 'utf8');
  for (const [name, { listing, size, body, material }] of Object.entries(BUILT_IN_MODELS)) {
    const { mass } = { ...BODY_PRESETS[body?.preset ?? 'crate'], ...body };
    const row = [`\`${name}\``, listing?.category, `${size.x} × ${size.y} × ${size.z}`, mass, material];
    if (listing) expect(page).toContain(`| ${row.join(' | ')} |`);
  }
});

test('there is room under the table and between the shelves', () => {
  expect(distanceTo(BUILT_IN_MODELS.table.shapes)({ x: 0, y: -0.1, z: 0 })).toBeGreaterThan(0.3);
  expect(distanceTo(BUILT_IN_MODELS.shelf.shapes)({ x: 0, y: 0.25, z: -0.05 })).toBeGreaterThan(0.15);
});

test('the tools and the avatar face outward', () => {
  for (const meshes of [physgunMeshes(), toolgunMeshes(), thrusterMeshes(), ...avatarMeshes()]) {
    expect(insideOutShare(meshes)).toBeLessThan(0.001);
  }
});

test("a slab's texture has the scale of a block's, on every side", () => {
  const [mesh] = slabModel({ x: 6, y: 0.3, z: 2 }, 'brick').meshes();
  for (const { vertices, area } of trianglesOf(mesh).filter(({ area }) => area > 0.2)) {
    const [a, b, c] = vertices.map((index) => new Vector3(mesh.uvs[2 * index], mesh.uvs[2 * index + 1], 0));
    expect(new Triangle(a, b, c).getArea() * FINISHES.brick.repeat ** 2).toBeCloseTo(area, 4);
  }
});

describe.each(Object.entries(BUILT_IN_ASSEMBLIES))('the assembly %s', (_name, { parts, joints }) => {
  const massOf = ({ model, mass }) => mass ?? BUILT_IN_MODELS[model].body.mass;
  const toWorld = (point, { at, rotation = { x: 0, y: 0, z: 0, w: 1 } }) =>
    point.clone().applyQuaternion(rotation).add(at);
  const toPart = (point, { at, rotation: { x, y, z, w } = { x: 0, y: 0, z: 0, w: 1 } }) =>
    new Vector3().copy(point).sub(at).applyQuaternion({ x: -x, y: -y, z: -z, w });

  test('is one piece, with each joint at both of its parts, whose masses are alike', () => {
    const joined = new Set([0]);
    for (const { a, b, at } of joints) {
      expect(joined.has(b)).toBe(true);
      joined.add(a);
      const ends = [parts[a], parts[b]];
      for (const part of ends)
        expect(distanceTo(BUILT_IN_MODELS[part.model].shapes)(toPart(at, part))).toBeLessThan(0.15);
      expect(Math.max(...ends.map(massOf)) / Math.min(...ends.map(massOf))).toBeLessThanOrEqual(5);
    }
    expect(joined.size).toBe(parts.length);
  });

  test('has no part that starts inside another', () => {
    for (const part of parts) {
      const corners = BUILT_IN_MODELS[part.model].shapes.flatMap(extremesOf).map((point) => toWorld(point, part));
      for (const other of parts.filter((other) => other !== part)) {
        const distance = distanceTo(BUILT_IN_MODELS[other.model].shapes);
        expect(
          worst(corners.map((point) => -distance(toPart(point, other)))),
          `${part.model} in ${other.model}`,
        ).toBeLessThan(0.001);
      }
    }
  });
});
