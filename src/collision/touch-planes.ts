import type { Vec3 } from '../core/vec3.ts';
import { PARALLEL, TOUCHING, type Touch } from './touch.ts';
import type { Trace } from './trace.ts';

/** A path may end this share of the skin from a surface. The slack stops rounding from counting as a new contact. */
export const SKIN_KEPT = 0.9;

/**
 * Runs the trace's centre against the solid behind the first `count` planes, each pushed out by a box of `extent`.
 *
 * The skin decides where the shape stops, but the bare planes decide which of them it met. If the skin decided both,
 * a shape gliding over two flush ramps would meet the second one's hidden end face and stop dead.
 */
export function touchPlanes(
  out: Touch,
  trace: Readonly<Trace>,
  planes: Float64Array,
  count: number,
  extent: Readonly<Vec3>,
): boolean {
  const { x, y, z } = trace.from;
  const { x: dx, y: dy, z: dz } = trace.delta;
  const { x: wide, y: tall, z: deep } = extent;
  const { skin } = trace;
  // A ray gets no slack, or it would slip through the joint between two solids.
  const slack = trace.shape === 'ray' ? 0 : TOUCHING;
  let entered = -1;
  let latest = -Infinity;
  let stop = 0;
  let exit = Infinity;
  let nearest = 0;
  let nearestGap = -Infinity;

  for (let i = 0, end = count << 2; i < end; i += 4) {
    const nx = planes[i];
    const ny = planes[i | 1];
    const nz = planes[i | 2];
    const reach = Math.abs(nx) * wide + Math.abs(ny) * tall + Math.abs(nz) * deep;
    const gap = nx * x + ny * y + nz * z - planes[i | 3] - reach;
    const approach = -(nx * dx + ny * dy + nz * dz);
    if (gap > -slack) {
      if (approach <= PARALLEL || gap - approach > skin * SKIN_KEPT) return false;
      const crossing = gap / approach;
      if (crossing > latest) {
        latest = crossing;
        entered = i;
      }
      const skinCrossing = (gap - skin) / approach;
      if (skinCrossing > stop) stop = skinCrossing;
    } else {
      if (gap > nearestGap) {
        nearestGap = gap;
        nearest = i;
      }
      if (gap - approach > -slack) {
        const leaving = (gap + slack) / approach;
        if (leaving < exit) exit = leaving;
      }
    }
  }
  if (stop > exit) return false;

  const inside = entered < 0;
  const plane = inside ? nearest : entered;
  const { normal } = out;
  normal.x = planes[plane];
  normal.y = planes[plane + 1];
  normal.z = planes[plane + 2];
  out.plane = plane >> 2;
  out.fraction = stop;
  out.depth = inside ? -nearestGap : 0;
  out.blocks = !inside || normal.x * dx + normal.y * dy + normal.z * dz < -PARALLEL;
  return true;
}
