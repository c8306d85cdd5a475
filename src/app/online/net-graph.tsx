import type { GraphPoint } from '../../client/index.ts';
import type { Props } from './parts.tsx';

const [WIDTH, HEIGHT] = [120, 40];
/** The graph's top is at least this many bytes, and milliseconds. */
const LEAST = { bytes: 400, lag: 150 };

/** One bar for each snapshot, with the wait for answers as a line and corrections as red marks. */
export function NetGraph({ session, online }: Props) {
  online.refreshes.value;
  const { room, player } = session.game.value!;
  const { graph, period, delay, corrections, hits, confirmed } = room!.stats;
  const scaled = (key: 'bytes' | 'lag') => {
    const top = Math.max(LEAST[key], ...graph.map((point) => point[key])) * 1.1;
    return (point: GraphPoint) => (HEIGHT * (1 - point[key] / top)).toFixed(1);
  };
  const [bytesAt, lagAt] = [scaled('bytes'), scaled('lag')];
  const trace = (step: (point: GraphPoint, x: number) => string) =>
    graph.map((point, index) => step(point, WIDTH - graph.length + index + 0.5)).join('');
  const bytes = graph.reduce((sum, point) => sum + point.bytes, 0);
  const rate = bytes / (Math.max(graph.length, 1) * period);
  const rows = [
    ['ping', `${Math.round(room!.members.find((member) => member.player === player)?.ping ?? 0)} ms`],
    ['in', `${(rate / 1000).toFixed(1)} kB/s`, 'py-bytes'],
    ['unanswered', `${Math.round(graph.at(-1)?.lag ?? 0)} ms`, 'py-lag'],
    ['shown late', `${Math.round(delay)} ms`],
    ['corrections', corrections, 'py-failure'],
    ['hits agreed', `${confirmed} of ${hits}`],
  ] as const;
  return (
    <section class="py-net" aria-label="Network graph">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="py-bytes" d={trace((point, x) => `M${x} ${HEIGHT}V${bytesAt(point)}`)} />
        <path class="py-lag" d={trace((point, x) => `L${x} ${lagAt(point)}`).replace('L', 'M')} />
        <path class="py-failure" d={trace(({ correction }, x) => (correction > 0 ? `M${x} 0v6` : ''))} />
      </svg>
      {rows.map(([label, value, color]) => (
        <p key={label}>
          <span class={color ?? 'py-quiet'}>{label}</span> {value}
        </p>
      ))}
    </section>
  );
}
