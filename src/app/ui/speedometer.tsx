import { useRef } from 'preact/hooks';
import type { Status } from '../status.ts';

/** Readings kept to tell gaining from losing, and the change between them that is only noise. */
const MEMORY = 4;
const STEADY = 3;

export function Speedometer({ run: { speed, slot, saved } }: { run: NonNullable<Status['run']> }) {
  const readings = useRef<number[]>([]);
  readings.current = [...readings.current.slice(1 - MEMORY), speed];
  const change = speed === 0 ? 0 : speed - readings.current[0];
  const trend = change > STEADY ? 'py-gaining' : change < -STEADY ? 'py-losing' : '';
  const slots = Array.from({ length: saved.length > 0 ? Math.max(slot, ...saved) : 0 }, (_, index) => index + 1);
  return (
    <section class="py-speed" aria-label="Speed">
      <p class={trend}>
        {speed}
        <small>u/s</small>
      </p>
      <ol aria-label="Saved positions">
        {slots.map((number) => (
          <li key={number} class={saved.includes(number) ? 'py-saved' : ''} aria-current={number === slot}>
            {number}
          </li>
        ))}
      </ol>
    </section>
  );
}
