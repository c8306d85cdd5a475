// Brushes and faces for the BSP writer, in Source's units and axes.

export const BrushContents = {
  solid: 0x1,
  window: 0x2,
  grate: 0x8,
  water: 0x20,
  playerClip: 0x10000,
  monsterClip: 0x20000,
  ladder: 0x20000008,
};

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const addScaled = (a, b, factor) => a.map((part, axis) => part + b[axis] * factor);
export const unit = (v) => v.map((part) => part / Math.hypot(...v));

/**
 * Options: `material`, `contents`, `flags` (texinfo), and `cuts`, further planes as `[nx, ny, nz, distance]`.
 * Tool materials bring the flags that the compiler gives them.
 */
export function box(min, max, options = {}) {
  return { min, max, material: 'test/wall', contents: BrushContents.solid, cuts: [], ...options };
}

/** Rises along +X, from the bottom of the box to its top. */
export function ramp(min, max, options = {}) {
  const normal = unit([min[2] - max[2], 0, max[0] - min[0]]);
  return box(min, max, { cuts: [[...normal, dot(normal, min)]], ...options });
}

export const playerClip = (min, max) =>
  box(min, max, { material: 'tools/toolsplayerclip', contents: BrushContents.playerClip });
export const ladder = (min, max) =>
  box(min, max, { material: 'tools/toolsinvisibleladder', contents: BrushContents.ladder });
export const water = (min, max) =>
  box(min, max, { material: 'test/water', contents: BrushContents.water, flags: 0x408 });
export const trigger = (min, max) => box(min, max, { material: 'tools/toolstrigger' });

/** A floor, four walls and a lid around the space from `min` to `max`. */
export function shell([x0, y0, z0], [x1, y1, z1], { floor = 'test/floor', lid = 'tools/toolsskybox' } = {}) {
  return [
    box([x0, y0, z0 - 16], [x1, y1, z0], { material: floor }),
    box([x0, y0, z1], [x1, y1, z1 + 16], { material: lid }),
    box([x0 - 16, y0, z0], [x0, y1, z1]),
    box([x1, y0, z0], [x1 + 16, y1, z1]),
    box([x0, y0 - 16, z0], [x1, y0, z1]),
    box([x0, y1, z0], [x1, y1 + 16, z1]),
  ];
}

function clip(polygon, plane) {
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const [here, there] = [point, next].map((end) => Math.round((dot(plane, end) - plane[3]) * 1e6) / 1e6);
    const crossing = addScaled(point, addScaled(next, point, -1), here / (here - there));
    return [...(here <= 0 ? [point] : []), ...(here * there < 0 ? [crossing] : [])];
  });
}

/** Two unit vectors in a plane; the first crossed with the second is the normal. */
export function tangents(normal) {
  const along = unit(cross(Math.abs(normal[2]) > 0.9 ? [0, 1, 0] : [0, 0, 1], normal));
  return [along, cross(normal, along)];
}

/** Each side's plane and its corners, clockwise from outside. A bevel has fewer than three. */
export function sidesOf({ min, max, cuts }) {
  const axial = [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((sign) => [
      ...[0, 1, 2].map((other) => (other === axis ? sign : 0)),
      sign < 0 ? -min[axis] : max[axis],
    ]),
  );
  const planes = [...axial, ...cuts];
  return planes.map((plane) => {
    const normal = plane.slice(0, 3);
    const [u, v] = tangents(normal);
    const corner = (a, b) => addScaled(addScaled(addScaled([0, 0, 0], normal, plane[3]), u, a * 1e5), v, b * 1e5);
    const square = [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)];
    const corners = planes.filter((other) => other !== plane).reduce(clip, square);
    return { plane, corners: corners.map((point) => point.map((part) => Math.round(part * 1e4) / 1e4)) };
  });
}
