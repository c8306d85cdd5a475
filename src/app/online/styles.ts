import { COMPANY } from '../ui/styles/company.ts';

export const ROOM_STYLES = `${COMPANY}
.py-entry { display: flex; flex: 1; align-items: center; min-width: 0; border: 1px solid var(--line); border-radius: 8px; background: rgb(17 21 28 / 0.82); text-align: left; pointer-events: auto; }
.py-entry:has(input:focus) { border-color: var(--accent); }
.py-entry span { padding-left: 12px; color: var(--muted); white-space: nowrap; }
.py-entry input { flex: 1; width: 0; padding: 0.62em 12px; outline: 0 !important; font-weight: 600; caret-color: var(--accent); -webkit-user-select: text; user-select: text; }
.py-entry input:is([readonly], :placeholder-shown), .py-chat input { font-weight: 400; }
.py-entry input[readonly] { color: var(--muted); text-overflow: ellipsis; }
.py-entry button { align-self: stretch; min-width: 92px; padding: 0 14px; border-left: 1px solid var(--line); color: var(--accent); font-weight: 600; white-space: nowrap; }
.py-entry button:disabled { color: var(--muted); opacity: 0.6; cursor: default; }

.py-door { position: absolute; inset: 0 var(--edge); display: grid; grid-template-columns: minmax(0, 1fr); place-content: center; justify-items: center; gap: clamp(3px, 1.6cqh, 12px); text-align: center; }
.py-door h1 { max-width: 100%; overflow: hidden; font-size: clamp(16px, 6cqmin, 40px); line-height: 1.3; letter-spacing: -0.02em; text-overflow: ellipsis; white-space: nowrap; }
.py-door p { max-width: 52ch; margin: -0.6cqh 0 1.4cqh; overflow-wrap: anywhere; }
.py-door :is(h1, p) { text-shadow: 0 1px 12px rgb(0 0 0 / 0.55); }
.py-door :is(.py-entry, .py-primary) { width: min(290px, 100%); }
.py-door .py-primary { padding: 0.6em; font-size: 1.2em; box-shadow: 0 6px 24px rgb(0 0 0 / 0.35); }

.py-company { display: grid; gap: 8px; width: min(380px, 50%); max-height: calc(100% - 2 * var(--edge)); margin: 0 clamp(var(--edge), 6cqw, 110px) 0 auto; padding: var(--edge); pointer-events: auto; }
.py-company .py-roster { margin-bottom: 8px; }
.py-players { position: absolute; top: 16%; left: 50%; translate: -50%; min-width: min(380px, 90%); max-width: 94%; max-height: 80%; padding: var(--edge); overflow: hidden; pointer-events: none; }
.py-players .py-many { columns: 2 280px; width: 600px; max-width: 100%; }
.py-roster header { display: flex; justify-content: space-between; padding: 0 10px 8px; }
.py-roster li { display: flex; align-items: center; gap: 8px; padding: 5px 10px; border-radius: 7px; break-inside: avoid; }
.py-roster li[aria-current="true"] { background: var(--well); box-shadow: inset 2px 0 var(--accent); }
.py-roster b { overflow: hidden; color: color-mix(in srgb, var(--team, #fff) 65%, #fff); font-weight: 600; text-overflow: ellipsis; white-space: nowrap; }
.py-roster small { padding: 0 6px; border: 1px solid; border-radius: 5px; color: var(--accent); font-size: 10px; font-weight: 700; letter-spacing: 0.06em; text-transform: uppercase; }
.py-roster span { margin-left: auto; color: var(--muted); font-variant-numeric: tabular-nums; white-space: nowrap; }
.py-roster [data-grade]::after { content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 0 1px 8px; border-radius: 50%; background: #8be6a4; }
.py-roster [data-grade="1"]::after { background: var(--accent); }
.py-roster [data-grade="2"]::after { background: var(--danger); }

.py-rooms, .py-rooms ul { display: grid; gap: 6px; }
.py-rooms li { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: center; padding: 8px 10px 8px 14px; border-radius: 9px; background: var(--well); }
.py-rooms li[aria-current="true"] { box-shadow: inset 2px 0 var(--accent); }
.py-rooms li > :last-child { grid-area: 1 / 2 / 3; }
.py-rooms :is(span, small) { color: var(--muted); font-size: 0.92em; }
.py-rooms form { display: grid; gap: 6px; margin-top: 8px; }

.py-owner { position: absolute; top: calc(50% + 26px); left: 50%; translate: -50%; padding: 2px 10px; border-radius: 99px; background: var(--glass); font-size: 12px; white-space: nowrap; pointer-events: none; }
.py-state { position: absolute; z-index: 1; top: calc(var(--edge) + 44px); left: 50%; translate: -50%; padding: 5px 14px; border-radius: 99px; background: var(--glass); font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; pointer-events: none; }
.py-state::before { content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 8px 1px 0; border-radius: 50%; background: var(--accent); }
.py-lost { border: 1px solid var(--danger); background: rgb(17 21 28 / 0.95); font-size: 14px; font-weight: 600; }
.py-lost::before { background: var(--danger); }
.py-to-chat { position: absolute; top: calc(var(--edge) + 56px); right: var(--edge); }
[data-device="touch"] .py-chat { top: calc(var(--edge) + 52px); bottom: auto; }

.py-net-panels { position: absolute; top: calc(var(--edge) + min(204px, 40%)); right: var(--edge); display: grid; gap: 6px; pointer-events: none; }
.py-net { width: 220px; padding: 8px 10px; border-radius: 10px; background: rgb(13 16 22 / 0.8); font: 11px/1.5 var(--mono); }
.py-net svg { display: block; width: 100%; height: 56px; margin-bottom: 6px; border-bottom: 1px solid var(--line); fill: none; stroke: currentColor; stroke-width: 0.8; }
.py-net p { display: flex; justify-content: space-between; }
.py-bytes { color: #7fb8ff; }
.py-lag { color: var(--accent); }

@container propyard (width < 640px) and (height > 440px) {
  .py-to-chat, [data-device="touch"] .py-chat { top: 42%; }
  .py-pause:has(.py-company) { flex-direction: column; align-items: start; justify-content: center; }
  .py-company { width: calc(100% - 48px); margin: 0 24px var(--edge); }
}
`;
