export const GAMES = `
.py-scores p[style] { box-shadow: inset 0 -3px var(--team); }
.py-scores small { max-width: 14ch; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-goal { white-space: pre-wrap; }
.py-bar { width: min(460px, 40cqw); font-size: 12px; font-weight: 700; letter-spacing: 0.14em; text-align: center; text-transform: uppercase; text-shadow: 0 1px 3px #000; }
.py-bar span { display: block; margin-top: 3px; padding: 3px; border-radius: 8px; background: var(--glass); }
.py-bar i { display: block; height: 9px; border-radius: 5px; background: linear-gradient(#dc9bff, #9b3fe0); transition: width 0.2s; }

.py-plot { width: clamp(110px, 30cqmin, 230px); padding: 8px 10px; border-radius: 10px; background: var(--glass); font-size: 11px; }
.py-plot figcaption { font-weight: 700; }
.py-plot svg { display: block; margin: 5px 0; border-radius: 6px; background: rgb(0 0 0 / 0.25); }
.py-plot path { stroke: var(--line); }
.py-plot p { color: #d5dae3; font-variant-numeric: tabular-nums; }
.py-ring { fill: rgb(255 255 255 / 0.06); stroke: rgb(255 255 255 / 0.35); }
.py-dot { fill: var(--accent); stroke: var(--ink); stroke-width: 0.8; }
.py-newest { fill: #fff; r: 4px; }

.py-result { top: 50%; left: 50%; translate: -50% -50%; display: grid; gap: 12px; width: min(560px, 100% - 2 * var(--edge)); max-height: calc(100% - 2 * var(--edge)); padding: 22px 24px; overflow: auto;
  border: 1px solid var(--line); border-top: 3px solid var(--accent); border-radius: 14px; background: rgb(17 21 28 / 0.92); box-shadow: 0 20px 60px rgb(0 0 0 / 0.45); text-align: center; pointer-events: auto; }
.py-standings { padding: 12px 14px; border-top: 1px solid var(--line); pointer-events: none; }
.py-standings h3 { color: var(--text); font-size: 1.25em; letter-spacing: 0; text-transform: none; }
.py-result h2 { color: var(--accent); font-size: clamp(20px, 6.5cqmin, 40px); line-height: 1.15; letter-spacing: -0.02em; }
.py-result h2 + p { margin-top: -8px; color: var(--muted); }
.py-loss { border-top-color: var(--danger); }
.py-loss h2 { color: var(--text); }
.py-result :is(ul, nav) { display: flex; gap: 8px; list-style: none; }
.py-result :is(li, button) { flex: 1; }
.py-result li { padding: 8px 4px; border-radius: 10px; background: var(--well); font-size: 1.45em; font-weight: 700; font-variant-numeric: tabular-nums; white-space: nowrap; }
.py-result small { display: block; color: var(--muted); font-size: 10px; letter-spacing: 0.08em; text-transform: uppercase; }

.py-table { width: 100%; border-spacing: 0 2px; text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.py-table :is(th, td) { padding: 3px 9px; }
.py-table th { color: var(--muted); font-size: 10px; letter-spacing: 0.08em; text-transform: uppercase; }
.py-table td { background: var(--well); }
.py-table tr > :first-child { width: 100%; max-width: 0; overflow: hidden; border-radius: 6px 0 0 6px; text-align: left; text-overflow: ellipsis; }
.py-table td:first-child { box-shadow: inset 3px 0 var(--team, transparent); font-weight: 600; }
.py-table td:last-child { border-radius: 0 6px 6px 0; font-weight: 700; }
.py-row-heading td { background: color-mix(in srgb, var(--team, var(--muted)) 55%, transparent); font-weight: 700; }
.py-row-me td { background: rgb(255 166 48 / 0.16); color: var(--accent); }
.py-row-faint { opacity: 0.5; }
.py-table:has(tr:nth-child(13)) { font-size: 12px; line-height: 1; }

.py-pause nav:has(> :nth-child(8)) { gap: 5px; }
.py-pause nav:has(> :nth-child(8)) .py-button { padding-block: clamp(4px, 2.5cqh - 9px, 10px); }
.py-game-settings { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 14px 28px; }
.py-game-settings > :first-child { grid-column: 1 / -1; }

.py-tuner { position: absolute; inset: var(--edge) auto var(--edge) var(--edge); display: flex; flex-direction: column; width: min(420px, 100% - 2 * var(--edge)); font-size: 13px; }
.py-tuner > * { padding: 12px 16px; }
.py-tuner header { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 4px; border-bottom: 1px solid var(--line); }
.py-tuner header p { grid-column: 1 / -1; color: var(--muted); }
.py-tuner > div { flex: 1; display: grid; grid-template-columns: 1fr 1fr; gap: 8px 18px; align-content: start; }
.py-tuner :is(h3, pre, .py-field:has(button:nth-child(3))) { grid-column: 1 / -1; }
.py-tuner .py-choices button { padding-inline: 3px; font-size: 12px; }
.py-tuner h3 { margin-top: 6px; }
.py-tuner .py-field { row-gap: 2px; }
.py-tuner pre { font: 12px/1.5 var(--mono); -webkit-user-select: text; user-select: text; }
.py-tuner footer { display: flex; gap: 8px; border-top: 1px solid var(--line); }
.py-tuner footer button { flex: auto; }

@container propyard (width < 480px) {
  .py-table :is(th, td) { padding-inline: 3px; }
  .py-table th { font-size: 9px; letter-spacing: 0; text-transform: none; }
}
@container propyard (height < 420px) {
  .py-result { gap: 8px; padding: 12px 16px; font-size: 12px; }
  .py-table :is(th, td) { padding-block: 1px; }
  .py-plot p { display: none; }
}
`;
