// A string rather than a .css file, so that the entry point works in any bundler and in none.
export const STYLES = `
.propyard {
  --accent: #ffa630;
  --ink: #11151c;
  --text: #f2f4f8;
  --muted: #a9b2c1;
  --danger: #ff8f85;
  --line: rgb(255 255 255 / 0.14);
  --edge: 16px;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  position: relative; width: 100%; height: 100%; overflow: hidden; container: propyard / size;
  background: var(--ink); color: var(--text); color-scheme: dark; text-align: left;
  font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  -webkit-user-select: none; user-select: none;
}
:where(.propyard) * { box-sizing: border-box; margin: 0; padding: 0; }
:where(.propyard) :is(button, input) { border: 0; background: none; color: inherit; font: inherit; }
:where(.propyard) :is(button, summary) { cursor: pointer; }
.propyard :is(.py-button, .py-problem button):focus-visible { outline: 2px solid var(--text); outline-offset: 2px; }
.propyard > canvas, .propyard .py-backdrop { position: absolute; inset: 0; width: 100%; height: 100%; outline: 0; }
.propyard :is(.py-console, .py-problem p, .py-missing .py-panel) { -webkit-user-select: text; user-select: text; }

.py-panel { border: 1px solid var(--line); border-radius: 10px; background: rgb(17 21 28 / 0.94); }
.propyard .py-button {
  display: block; padding: 7px 14px; border: 1px solid var(--line); border-radius: 8px;
  background: rgb(17 21 28 / 0.7); font-weight: 500; white-space: nowrap; pointer-events: auto;
  transition: border-color 0.15s, background 0.15s;
}
.propyard .py-button:hover { border-color: var(--accent); }
.propyard .py-primary {
  padding: 12px 32px; border: 0; border-radius: 10px; background: var(--accent); color: var(--ink);
  font-size: 17px; font-weight: 700; box-shadow: 0 6px 24px rgb(0 0 0 / 0.35);
}
.propyard .py-primary:hover { background: #ffb957; }
.py-wordmark { display: flex; align-items: center; gap: 9px; margin-right: auto; font-size: 18px; font-weight: 700; letter-spacing: -0.01em; }
.py-wordmark svg { width: 24px; height: 24px; }

.py-cover {
  position: absolute; inset: 0; pointer-events: none;
  background: linear-gradient(rgb(17 21 28 / 0.7), rgb(17 21 28 / 0.42) 30%, rgb(17 21 28 / 0.55));
}
.py-cover.py-empty { background: radial-gradient(circle at 50% 45%, #222a38, var(--ink) 70%); }
.py-cover header { display: flex; flex-wrap: wrap; justify-content: end; align-items: center; gap: 8px; padding: var(--edge); }
.py-centre {
  position: absolute; inset: 0 var(--edge); display: grid; grid-template: 1fr auto 1fr / minmax(0, 1fr); gap: 14px;
  justify-items: center; text-align: center;
}
.py-centre :is(h1, p) { max-width: 100%; text-shadow: 0 1px 12px rgb(0 0 0 / 0.55); }
.py-centre h1 {
  align-self: end; overflow: hidden; font-size: clamp(18px, 6cqmin, 40px); font-weight: 700; line-height: 1.3;
  letter-spacing: -0.02em; text-overflow: ellipsis; white-space: nowrap;
}

.py-missing summary { list-style: none; }
.py-missing summary::-webkit-details-marker { display: none; }
.py-missing summary::before {
  content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 8px 1px 0; border-radius: 50%; background: var(--accent);
}
.py-missing .py-panel {
  position: absolute; z-index: 2; right: var(--edge); width: min(480px, 100cqw - 2 * var(--edge));
  max-height: min(440px, 100cqh - 72px); margin-top: 8px; padding: 14px 16px; overflow: auto;
  background: var(--ink); pointer-events: auto;
}
.py-missing p { margin-bottom: 10px; color: var(--muted); font-size: 13px; }
.py-missing :is(code, li) { color: var(--text); font: 12px/1.7 var(--mono); }
.py-missing li { display: grid; grid-template-columns: 10ch 1fr; overflow-wrap: anywhere; }
.py-missing li > :first-child { color: var(--muted); }
.py-missing em { display: block; color: var(--danger); font-style: normal; }

.py-loading {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: min(380px, 100% - 2 * var(--edge));
  display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 10px; padding: 16px 18px 18px; pointer-events: none;
}
.py-loading span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-loading span + span { color: var(--muted); font-variant-numeric: tabular-nums; }
.py-loading div { grid-column: 1 / -1; height: 5px; border-radius: 3px; background: var(--line); }
.py-loading i { display: block; height: 100%; border-radius: inherit; background: var(--accent); transition: width 0.15s; }

.py-problem {
  position: absolute; z-index: 1; top: calc(2 * var(--edge) + 36px); left: 50%; translate: -50%;
  display: flex; align-items: start; gap: 14px; width: max-content; max-width: min(600px, 100% - 2 * var(--edge));
  max-height: calc(100% - 3 * var(--edge) - 36px); padding: 12px 16px; overflow: auto; border-left: 3px solid var(--danger);
}
.py-empty ~ .py-problem { top: 50%; translate: -50% -50%; }
.py-problem p { white-space: pre-wrap; overflow-wrap: anywhere; }
.py-problem button { color: var(--muted); font-size: 20px; line-height: 1; }

.py-crosshair {
  position: absolute; top: 50%; left: 50%; width: 4px; height: 4px; margin: -2px; border-radius: 50%;
  background: #fff; box-shadow: 0 0 0 1px rgb(0 0 0 / 0.6); pointer-events: none;
}
.py-crosshair::after {
  content: ""; position: absolute; inset: -7px; border: 1px solid rgb(255 255 255 / 0.6); border-radius: 50%;
  box-shadow: 0 0 0 1px rgb(0 0 0 / 0.18);
}
.py-hint {
  position: absolute; bottom: var(--edge); left: var(--edge); padding: 10px 14px 10px 12px;
  display: grid; grid: repeat(6, auto) / auto-flow auto; gap: 3px 18px;
  background: rgb(17 21 28 / 0.78); font-size: 12px; white-space: nowrap; pointer-events: none;
}
.py-hint div { display: flex; align-items: center; gap: 9px; }
.py-hint dt { display: flex; gap: 2px; min-width: 78px; }
.py-hint kbd {
  min-width: 18px; padding: 0 4px; border-radius: 4px; background: var(--line);
  font: inherit; font-size: 11px; font-weight: 600; line-height: 18px; text-align: center;
}
.py-toast {
  position: absolute; top: 14%; left: 50%; translate: -50%; max-width: 80%; max-height: 30%; padding: 6px 14px;
  overflow: hidden; white-space: pre-wrap; pointer-events: none; animation: py-toast 2.5s forwards;
}
@keyframes py-toast { 80% { opacity: 1; } to { opacity: 0; } }
.py-failure { color: var(--danger); }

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
.py-console input { flex: 1; min-width: 0; outline: 0; caret-color: var(--accent); }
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

@container propyard (width < 440px) or (height < 340px) {
  .propyard > * { --edge: 8px; font-size: 12px; }
  .propyard .py-button { padding: 5px 9px; }
  .propyard .py-primary { padding: 8px 20px; font-size: 14px; }
  .py-wordmark { gap: 6px; font-size: 14px; }
  .py-wordmark svg { width: 18px; height: 18px; }
  .py-centre { gap: 6px; }
}
@container propyard (width < 400px) or (height < 340px) { .py-hint { display: none; } }
@container propyard (height < 480px) { .py-cover ~ .py-hint { display: none; } }
@media (prefers-reduced-motion: reduce) { .propyard * { transition: none; } }
`;
