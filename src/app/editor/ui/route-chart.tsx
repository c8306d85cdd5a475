import { useMemo } from 'preact/hooks';
import { clamp } from '../../../core/math.ts';
import type { Level } from '../../../generate/level.ts';
import { colorOfLayer } from '../draw/colors.ts';
import type { Editor } from '../editor.ts';
import { routeCurve } from '../route-curve.ts';

const LAYERS = ['danger', 'reward'] as const;
const [WIDTH, HEIGHT, BAND] = [300, 96, 6];

/** Danger and reward from the entry to the exit. The bands below show where the way runs through their paint. */
export function RouteChart({ editor, level }: { editor: Editor; level: Level }) {
  const paints = LAYERS.map((layer) => editor.painting.paintOf(layer));
  const curves = useMemo(() => LAYERS.map((layer, index) => routeCurve(level, layer, paints[index])), [level]);
  const steps = Math.max(level.route.length - 1, 1);
  const peak = curves.flatMap(({ met }) => met).reduce((a, b) => Math.max(a, b), 1.5);
  const xOf = (step: number) => (step * WIDTH) / steps;
  const step = editor.routeStep.value;

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    editor.routeStep.value = Math.round(clamp((clientX - left) / width, 0, 1) * steps);
  }

  return (
    <figure class="py-curve">
      <figcaption>
        <h3>Along the route</h3>
        {LAYERS.map((layer, index) => (
          <span key={layer} style={{ color: colorOfLayer(layer, []) }}>
            {layer} {step !== undefined && curves[index].met[step]?.toFixed(1)}
          </span>
        ))}
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT + 2 * (BAND + 2)}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Danger and reward along the route"
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => (editor.routeStep.value = undefined)}
      >
        {curves.map(({ met, painted }, index) => {
          const color = colorOfLayer(LAYERS[index], []);
          const line = met.map((value, at) => `${xOf(at)},${HEIGHT - 1 - (value / peak) * (HEIGHT - 10)}`).join(' ');
          const band = painted.map((value, at) =>
            value > 0 ? `M${xOf(at - 0.5)} 0h${xOf(1)}v${BAND * value}h${-xOf(1)}` : '',
          );
          return (
            <g key={color} fill={color}>
              <polygon points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} opacity="0.18" />
              <polyline points={line} fill="none" stroke={color} />
              <path d={band.join('')} transform={`translate(0 ${HEIGHT + 2 + index * (BAND + 1)})`} opacity="0.75" />
            </g>
          );
        })}
        {step !== undefined && <line x1={xOf(step)} x2={xOf(step)} y1="0" y2={HEIGHT} stroke="#fff" />}
      </svg>
      <p>
        <span>entry</span>
        <span>{step === undefined ? `${steps} steps` : `step ${step}`}</span>
        <span>exit</span>
      </p>
    </figure>
  );
}
