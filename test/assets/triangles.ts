/** A mesh's triangles, each with its corners, area, centre and the normal that its winding gives. */
export function trianglesOf({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, n) => {
    const vertices = [...indices.subarray(3 * n, 3 * n + 3)];
    const [a, b, c] = vertices.map((index) => [...positions.subarray(3 * index, 3 * index + 3)]);
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const area = Math.hypot(...cross) / 2;
    const center = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
    return { vertices, corners: [a, b, c], area, center, normal: cross.map((part) => part / (2 * area)) };
  });
}

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** By the divergence theorem: right only for a closed mesh that faces outward. */
export function volumeOf(meshes) {
  return meshes
    .flatMap(trianglesOf)
    .reduce((sum, { area, center, normal }) => sum + (area * dot(center, normal)) / 3, 0);
}
