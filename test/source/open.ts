import { Contents } from '../../src/collision/contents.ts';
import { createTrace } from '../../src/collision/trace.ts';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { copyVec3, subtract, vec3 } from '../../src/core/vec3.ts';
import { sourceKind } from '../../src/layers/source/index.ts';

/** Runs a job as a worker does: found by name, with its input and output cloned. */
export async function runCloned(job, input) {
  const found = sourceKind.jobs[job.name.replace(/^source\//, '')];
  return structuredClone(await found.run(structuredClone(input)));
}

export function openMap(bytes, { name = 'test.bsp', mounts = memoryFiles({}), runJob = runCloned } = {}) {
  return sourceKind.load(
    { map: name },
    { openFile: async () => bytesSource(name, bytes), mounts, runJob, onProgress() {} },
  );
}

export const inspect = (bytes, name = 'test.bsp') => sourceKind.inspect(bytesSource(name, bytes));

// Written out here so that the tests do not lean on the conversion under test.
export const fromSource = ([x, y, z]) => vec3(x * 0.0254, z * 0.0254, -y * 0.0254);
export const toSource = ([x, y, z]) => [x / 0.0254, -z / 0.0254, y / 0.0254];

/** A ray between two points in Source's space. Gives the trace, with `end` in that space too. */
export function castRay(layer, from, to, mask = Contents.BlocksPlayers) {
  const trace = createTrace();
  copyVec3(trace.from, fromSource(from));
  subtract(trace.delta, fromSource(to), trace.from);
  trace.mask = mask;
  layer.trace(trace);
  return { ...trace, end: from.map((part, axis) => part + (to[axis] - part) * trace.fraction) };
}

export function verticesOf({ positions, normals, uvs, lightmapUvs }) {
  return Array.from({ length: positions.length / 3 }, (_, index) => ({
    position: [...positions.subarray(index * 3, index * 3 + 3)],
    normal: [...normals.subarray(index * 3, index * 3 + 3)],
    uv: [...uvs.subarray(index * 2, index * 2 + 2)],
    lightmapUv: lightmapUvs && [...lightmapUvs.subarray(index * 2, index * 2 + 2)],
  }));
}

export function trianglesOf(mesh) {
  const vertices = verticesOf(mesh);
  return Array.from({ length: mesh.indices.length / 3 }, (_, index) =>
    [0, 1, 2].map((corner) => vertices[mesh.indices[index * 3 + corner]]),
  );
}

/** In square metres; negative if the triangle is clockwise about its first corner's normal. */
export function signedArea([a, b, c]) {
  const [u, v] = [b, c].map(({ position }) => position.map((part, axis) => part - a.position[axis]));
  const term = (axis) =>
    (u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]) * a.normal[axis];
  return (term(0) + term(1) + term(2)) / 2;
}

/** Bilinear, as a GPU samples RGB9_E5. */
export function sampleLightmap({ width, height, data }, [u, v]) {
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  const color = [0, 0, 0];
  for (const row of [Math.floor(y), Math.floor(y) + 1]) {
    for (const column of [Math.floor(x), Math.floor(x) + 1]) {
      const texel = data[row * width + column] ?? 0;
      const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * 2 ** ((texel >>> 27) - 24);
      for (const channel of [0, 1, 2]) color[channel] += ((texel >>> (channel * 9)) & 511) * weight;
    }
  }
  return color;
}

export const largestGap = (a, b) => Math.max(...[...a].map((part, index) => Math.abs(part - b[index])));
