import type { Hull } from './hull.ts';
import type { Touch } from './touch.ts';
import { touchHullWithBox } from './touch-box.ts';
import { touchPlanes } from './touch-planes.ts';
import { touchHullWithSphere } from './touch-sphere.ts';
import type { Trace } from './trace.ts';

/** Fills `out` and returns true if a trace of any shape meets the hull or starts inside it. */
export function touchHull(out: Touch, trace: Readonly<Trace>, hull: Hull): boolean {
  if (trace.shape === 'ray') return touchPlanes(out, trace, hull.planes, hull.planes.length / 4, trace.extent);
  return trace.shape === 'sphere' ? touchHullWithSphere(out, trace, hull) : touchHullWithBox(out, trace, hull);
}
