export const BASE = `
.propyard {
  --accent: #ffa630;
  --ink: #11151c;
  --text: #f2f4f8;
  --muted: #a9b2c1;
  --danger: #ff8f85;
  --line: rgb(255 255 255 / 0.14);
  --well: rgb(255 255 255 / 0.06);
  --glass: rgb(17 21 28 / 0.62);
  --edge: 16px;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  position: relative; width: 100%; height: 100%; overflow: hidden; container: propyard / size;
  background: var(--ink); color: var(--text); color-scheme: dark; text-align: left;
  font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent; touch-action: manipulation;
}
:where(.propyard) * { box-sizing: border-box; margin: 0; padding: 0; }
:where(.propyard) :where(button, input, fieldset) { min-width: 0; border: 0; background: none; color: inherit; font: inherit; }
:where(.propyard) button { cursor: pointer; }
.propyard :is(:focus-visible, [data-device="gamepad"] :focus) { outline: 2px solid var(--text); outline-offset: 2px; }
.propyard :is(canvas, .py-backdrop) { position: absolute; inset: 0; width: 100%; height: 100%; outline: 0 !important; cursor: default; }
.propyard :is(.py-console, .py-problem p, .py-missing, .py-needed) { -webkit-user-select: text; user-select: text; }
.propyard h3 { color: var(--muted); font-size: 11px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; }
.propyard kbd {
  display: inline-block; min-width: 18px; padding: 0 5px; border-radius: 4px; background: rgb(255 255 255 / 0.18);
  font: inherit; font-size: 11px; font-weight: 600; line-height: 18px; text-align: center; white-space: nowrap;
}

.py-panel { border: 1px solid var(--line); border-radius: 12px; background: rgb(17 21 28 / 0.95); }
.py-scroll { min-height: 0; overflow: auto; overscroll-behavior: contain; scroll-padding: 12px; scrollbar-width: thin; }
.py-icon { flex: none; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
.py-button {
  display: block; padding: 8px 14px; border: 1px solid var(--line); border-radius: 8px;
  background: rgb(17 21 28 / 0.7); font-weight: 500; white-space: nowrap; pointer-events: auto;
  transition: border-color 0.15s, background 0.15s;
}
.py-button:hover { border-color: var(--accent); }
.py-primary { border-color: var(--accent); background: var(--accent); color: var(--ink); font-weight: 700; }
.py-primary:hover { background: #ffb957; }
.py-quiet { color: var(--muted); }
.py-failure { color: var(--danger); }
.py-wordmark { display: flex; align-items: center; gap: 0.45em; margin-right: auto; font-size: 18px; font-weight: 700; letter-spacing: -0.02em; }
.py-wordmark svg { width: 1.3em; height: 1.3em; }

.py-field { display: grid; grid-template-columns: 1fr auto; gap: 6px 10px; align-content: start; }
.py-field :is(input, fieldset) { grid-column: 1 / -1; }
.py-field input { width: 100%; height: 26px; accent-color: var(--accent); cursor: pointer; }
.py-value { color: var(--accent); font-weight: 600; font-variant-numeric: tabular-nums; }
.py-choices { display: flex; flex-wrap: wrap; gap: 4px; }
.py-choices button { flex: auto; padding: 5px 6px; border-radius: 7px; background: var(--well); white-space: nowrap; }
.py-choices button:hover { background: var(--line); }
.py-choices button[aria-pressed="true"] { background: var(--accent); color: var(--ink); font-weight: 600; }

.py-loading {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: min(380px, 100% - 2 * var(--edge));
  display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 10px; padding: 16px 18px 18px; pointer-events: none;
}
.py-loading span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-loading span + span { color: var(--muted); font-variant-numeric: tabular-nums; }
.py-loading div { grid-column: 1 / -1; height: 5px; border-radius: 3px; background: var(--line); }
.py-loading i { display: block; height: 100%; border-radius: inherit; background: var(--accent); transition: width 0.15s; }

.py-start ~ .py-loading { top: auto; bottom: var(--edge); translate: -50%; padding: 8px 14px 12px; gap: 6px; }

.py-problems {
  position: absolute; z-index: 2; inset: calc(2 * var(--edge) + 36px) var(--edge) var(--edge);
  display: flex; flex-direction: column; align-items: center; gap: 8px; pointer-events: none;
}
.py-empty ~ .py-problems { justify-content: center; }
.py-problem {
  display: flex; align-items: center; gap: 14px; max-width: min(640px, 100%); padding: 12px 16px; overflow: auto;
  border-left: 3px solid var(--danger); box-shadow: 0 8px 30px rgb(0 0 0 / 0.4); pointer-events: auto;
}
.py-problem p { white-space: pre-wrap; overflow-wrap: anywhere; }
.py-problem button { flex: none; }
.py-problem [aria-label="Dismiss"] { color: var(--muted); font-size: 20px; line-height: 1; }

.py-console {
  position: absolute; z-index: 3; inset: 0 0 auto; height: max(46%, min(170px, 100%)); display: flex; flex-direction: column;
  border-bottom: 2px solid var(--accent); background: rgb(13 16 22 / 0.95); font: 13px/1.55 var(--mono);
}
.py-console [role="log"] { flex: 1; display: flex; flex-direction: column; padding: 10px var(--edge); overflow: auto; outline: 0; }
.py-console p { white-space: pre-wrap; overflow-wrap: anywhere; }
.py-console p:first-child { margin-top: auto; }
.py-console .py-typed { color: var(--muted); }
.py-console :is(.py-typed, label)::before { content: ">"; margin-right: 1ch; color: var(--accent); }
.py-console label { display: flex; padding: 9px var(--edge); border-top: 1px solid var(--line); }
.py-console input { flex: 1; outline: 0 !important; caret-color: var(--accent); }
.py-console ul {
  position: absolute; top: calc(100% + 2px); inset-inline: 0; display: flex; flex-wrap: wrap; gap: 0 3ch;
  max-height: 40cqh; padding: 7px var(--edge); overflow: auto; background: rgb(13 16 22 / 0.88); color: var(--muted); list-style: none;
}
.py-console [aria-current="true"] { color: var(--accent); }

.py-drop {
  position: absolute; z-index: 4; inset: var(--edge); display: grid; place-content: center; gap: 6px; padding: var(--edge);
  border: 2px dashed var(--accent); border-radius: 14px; background: var(--ink); box-shadow: 0 0 0 var(--edge) var(--ink);
  color: var(--muted); text-align: center; opacity: 0.97; pointer-events: none;
}
.py-drop strong { color: var(--text); font-size: 24px; }

@container propyard (width < 440px) or (height < 440px) {
  .propyard > * { --edge: 10px; font-size: 13px; }
}
@container propyard (height < 300px) {
  .propyard > * { --edge: 6px; font-size: 12px; }
  .py-button { padding: 4px 8px; }
  .py-wordmark { font-size: 14px; }
}
@media (prefers-reduced-motion: reduce) { .propyard * { transition: none; } }
`;
