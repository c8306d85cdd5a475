import * as THREE from 'three';
import { resample } from '../assets/resample.ts';
import type { CubeStrip } from '../assets/surface.ts';
import type { Stage, Uniforms } from './stage.ts';

export interface PlacedCube {
  position: THREE.Vector3;
  cube: CubeStrip;
}

/** Texels across a face, and strips across the atlas. */
const SIDE = 32;
const COLUMNS = 64;
/** The grid reaches this many metres beyond the outermost cubes. */
const MARGIN = 12;
const MOST_CELLS = 100_000;
/** Cells times cubes. */
const MOST_TESTS = 12_000_000;

function createAtlas(cubes: readonly PlacedCube[]): CubeStrip {
  const width = SIDE * Math.min(cubes.length, COLUMNS);
  const height = SIDE * 6 * Math.ceil(cubes.length / COLUMNS);
  const data = new Uint8Array(width * height * 4);
  for (const [index, { cube }] of cubes.entries()) {
    const strip = resample(cube.levels[0], SIDE, SIDE * 6);
    const corner = Math.floor(index / COLUMNS) * SIDE * 6 * width + (index % COLUMNS) * SIDE;
    for (let row = 0; row < SIDE * 6; row++) {
      data.set(strip.subarray(row * SIDE * 4, (row + 1) * SIDE * 4), (corner + row * width) * 4);
    }
  }
  return { format: 'rgba8', levels: [{ width, height, data }], clampU: true, clampV: true };
}

/**
 * All the cubes in one texture, and a grid that gives the column and row of the nearest to each place. So the copies
 * of a model share a draw call, whichever cubes they reflect.
 */
export function createNearestCubes(stage: Stage, cubes: readonly PlacedCube[]): Uniforms {
  const box = new THREE.Box3().setFromPoints(cubes.map(({ position }) => position)).expandByScalar(MARGIN);
  const size = box.getSize(new THREE.Vector3());
  const cell = Math.cbrt((size.x * size.y * size.z) / Math.min(MOST_CELLS, MOST_TESTS / cubes.length));
  const [wide, high, deep] = size.toArray().map((side) => Math.min(256, Math.ceil(side / cell)));
  const data = new Uint8Array(wide * high * deep * 2);
  const point = new THREE.Vector3();
  for (let at = 0; at < wide * high * deep; at++) {
    point.set(
      ((at % wide) + 0.5) / wide,
      ((Math.floor(at / wide) % high) + 0.5) / high,
      (Math.floor(at / (wide * high)) + 0.5) / deep,
    );
    point.multiply(size).add(box.min);
    let nearest = 0;
    for (let index = 0, least = Infinity; index < cubes.length; index++) {
      const gap = point.distanceToSquared(cubes[index].position);
      if (gap < least) nearest = index;
      least = Math.min(least, gap);
    }
    data[at * 2] = nearest % COLUMNS;
    data[at * 2 + 1] = nearest / COLUMNS;
  }
  const grid = stage.own(new THREE.Data3DTexture(data, wide, high, deep));
  grid.format = THREE.RGFormat;
  grid.needsUpdate = true;
  return {
    cubeMap: stage.textures.get(createAtlas(cubes)),
    cubeStrips: { value: new THREE.Vector2(Math.min(cubes.length, COLUMNS), Math.ceil(cubes.length / COLUMNS)) },
    cubeGrid: { value: grid },
    cubeGridCorner: { value: box.min },
    cubeGridSize: { value: size },
    renderOrigin: { value: stage.origin },
  };
}
