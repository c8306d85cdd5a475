import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Bounds, emptyBounds, growBounds, isEmptyBounds } from '../../core/bounds.ts';
import { clamp } from '../../core/math.ts';
import { readVec3, vec3 } from '../../core/vec3.ts';
import { meshShape, type Shape, shapeBounds } from '../../sdf/index.ts';
import { settingOf } from '../../sdf/tree.ts';
import { Preview } from './preview.ts';
import type { ShapeEditor } from './shape-editor.ts';

const RADIANS_PER_PIXEL = 0.008;
const KEY_TURN = 0.15;
/** An endless shape is shown this many metres from the origin. */
const HORIZON = 4;
const KEYS: Record<string, [yaw: number, pitch: number, zoom?: number]> = {
  ArrowLeft: [KEY_TURN, 0],
  ArrowRight: [-KEY_TURN, 0],
  ArrowUp: [0, -KEY_TURN],
  ArrowDown: [0, KEY_TURN],
  '+': [0, 0, 0.9],
  '=': [0, 0, 0.9],
  '-': [0, 0, 1.1],
};

function finite({ min, max }: Bounds): Bounds {
  const end = (value: number) => (Number.isFinite(value) ? value : clamp(value, -HORIZON, HORIZON));
  return { min: vec3(end(min.x), end(min.y), end(min.z)), max: vec3(end(max.x), end(max.y), end(max.z)) };
}

/** Bounds leave room for blends and warps. A coarse mesh shows where the shape really ends. */
function extentOf(shape: Shape): Bounds {
  const [extent, point] = [emptyBounds(), vec3()];
  try {
    const { positions } = meshShape(shape, { resolution: 32 });
    for (let at = 0; at < positions.length; at += 3) growBounds(extent, readVec3(point, positions, at));
  } catch {
    // It is endless, or too far away to mesh.
  }
  return isEmptyBounds(extent) ? finite(shapeBounds(shape, {})) : extent;
}

export function ShapeView({ editor }: { editor: ShapeEditor }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const preview = useRef<Preview | undefined>(undefined);
  const last = useRef({ x: 0, y: 0 });
  const [problem, setProblem] = useState<string | undefined>(undefined);
  const [current, values, showsSteps] = [editor.current.value, editor.values.value, editor.showsSteps.value];
  const bounds = useMemo(() => current && shapeBounds(current.shape, values), [current, values]);
  const framed = useMemo(() => current && extentOf(current.shape), [current]);

  useEffect(() => {
    const observer = new ResizeObserver(() => preview.current?.redraw());
    observer.observe(canvas.current!);
    return () => {
      observer.disconnect();
      preview.current?.dispose();
    };
  }, []);
  useEffect(() => {
    try {
      preview.current ??= new Preview(canvas.current!);
      if (current) preview.current.setShader(current.shader);
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }, [current?.shader.code, current?.shader.texels]);
  useEffect(() => {
    if (!current || !bounds || !framed) return;
    const settings = current.shader.parameters.map((parameter) => settingOf(parameter, values));
    preview.current?.show({ values: settings, bounds: finite(bounds), framed, showsSteps });
  }, [bounds, showsSteps]);

  function drag({ type, currentTarget, pointerId, isPrimary, clientX: x, clientY: y }: PointerEvent): void {
    const target = currentTarget as HTMLElement;
    if (!isPrimary) return;
    if (type === 'pointerdown') target.setPointerCapture(pointerId);
    else if (target.hasPointerCapture(pointerId))
      preview.current?.orbit((last.current.x - x) * RADIANS_PER_PIXEL, (y - last.current.y) * RADIANS_PER_PIXEL);
    last.current = { x, y };
  }

  function zoom(event: WheelEvent): void {
    event.preventDefault();
    preview.current?.orbit(0, 0, Math.exp(clamp(event.deltaY, -100, 100) / 1000));
  }

  const sides = bounds && (['x', 'y', 'z'] as const).map((axis) => bounds.max[axis] - bounds.min[axis]);
  return (
    <section class="py-shape-view" aria-label="View">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The shape. Arrow keys turn it, and plus and minus zoom."
        onPointerDown={drag}
        onPointerMove={drag}
        onWheel={zoom}
        onKeyDown={({ key }) => KEYS[key] && preview.current?.orbit(...KEYS[key])}
      />
      {problem && <p class="py-failure">{problem}</p>}
      <footer>
        <span>
          {sides?.every(Number.isFinite)
            ? `Within ${sides.map((side) => Number(side.toPrecision(2))).join(' × ')} m`
            : sides && 'Endless'}
          {current && ` · slope ${current.shader.slope.toFixed(1)}`}
        </span>
        <button
          type="button"
          class="py-button"
          aria-pressed={showsSteps}
          onClick={() => (editor.showsSteps.value = !showsSteps)}
        >
          Step counts
        </button>
      </footer>
    </section>
  );
}
