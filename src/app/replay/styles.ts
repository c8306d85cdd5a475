import { COMPANY } from '../ui/styles/company.ts';

export const REPLAY_STYLES = `${COMPANY}
.py-drag { position: absolute; inset: 0; cursor: grab; touch-action: none; }
.py-drag:active { cursor: grabbing; }
.propyard .py-replay-hint { top: var(--edge); bottom: auto; }
.propyard .py-hud ~ .py-chat.py-chat { bottom: calc(var(--edge) + 70px); }

.py-timeline {
  position: absolute; bottom: var(--edge); left: 50%; translate: -50%; display: flex; align-items: center; gap: clamp(4px, 1.2cqw, 12px);
  width: min(920px, 100% - 2 * var(--edge)); padding: 8px; background: rgb(17 21 28 / 0.86); font-variant-numeric: tabular-nums;
}
.py-timeline button { display: grid; flex: none; place-items: center; width: 2.6em; height: 2.6em; border-radius: 8px; }
.py-timeline button:not(.py-primary):hover { background: var(--line); }
.py-timeline .py-primary .py-icon { fill: currentColor; stroke-width: 2.6; }
.py-timeline time { font-weight: 600; }
.py-timeline input {
  flex: 1; height: 2.6em; border-radius: 6px; appearance: none; cursor: pointer;
  background: linear-gradient(90deg, var(--accent) var(--played), var(--line) 0) center / 100% 5px no-repeat;
}
.py-timeline input::-webkit-slider-thumb { appearance: none; width: 15px; height: 15px; border-radius: 50%; background: var(--text); }
.py-timeline input::-moz-range-thumb { width: 15px; height: 15px; border: 0; border-radius: 50%; background: var(--text); }
.py-timeline select[aria-label="Camera"] { width: 10em; text-overflow: ellipsis; }
.py-timeline select { max-width: 24cqw; height: 2.6em; padding: 0 6px; border: 1px solid var(--line); border-radius: 8px; background: #1a202b; color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
@container propyard (width < 520px) { .py-timeline time.py-quiet { display: none; } }
`;
