export const HUD = `
.py-hud { position: absolute; inset: 0; pointer-events: none; }
.py-hud > * { position: absolute; }
.py-crosshair { top: 50%; left: 50%; width: 4px; height: 4px; margin: -2px; border-radius: 50%; background: #fff; box-shadow: 0 0 0 1px rgb(0 0 0 / 0.6); }
.py-crosshair::after {
  content: ""; position: absolute; inset: -7px; border: 1px solid rgb(255 255 255 / 0.6); border-radius: 50%;
  box-shadow: 0 0 0 1px rgb(0 0 0 / 0.18); transition: inset 0.12s;
}
.py-busy::after { inset: -4px; border-color: var(--accent); }

.py-hud dl div { display: flex; align-items: center; gap: 7px; white-space: nowrap; }
.py-hud dt { display: flex; gap: 2px; }
.py-hud dl:empty { display: none; }
.py-tool-hint {
  bottom: calc(var(--edge) + 70px); left: 50%; translate: -50%; display: flex; flex-wrap: wrap; justify-content: center; gap: 3px 14px;
  width: max-content; max-width: 90%; padding: 4px 10px 4px 6px; border-radius: 8px; background: var(--glass); font-size: 12px;
}
p.py-tool-hint { padding-left: 10px; }
.py-hint { bottom: var(--edge); left: var(--edge); display: grid; grid: repeat(4, auto) / auto-flow auto; gap: 3px 14px; padding: 8px 12px 8px 8px; border-radius: 10px; background: var(--glass); font-size: 12px; }

.py-toolbar { display: flex; max-width: 100%; gap: 2px; padding: 4px; border-radius: 12px; background: var(--glass); }
.py-toolbar button { position: relative; display: grid; justify-items: center; gap: 1px; width: 74px; min-width: 0; padding: 7px 0 4px; border-radius: 8px; color: #d5dae3; font-size: 11px; font-weight: 600; white-space: nowrap; }
.py-toolbar .py-icon { width: 24px; height: 24px; }
.py-toolbar kbd { position: absolute; top: 1px; left: 0; background: none; opacity: 0.7; }
.py-toolbar button[aria-pressed="true"] { background: var(--accent); color: var(--ink); }

.py-scores { flex: none; display: flow-root; }
.py-scores p { display: inline-block; vertical-align: top; min-width: 84px; min-height: 2.85em; margin: 0 6px 6px 0; padding: 6px 14px; border-radius: 10px; background: var(--glass); font-size: 1.55em; font-weight: 700; line-height: 1.2; font-variant-numeric: tabular-nums; }
.py-scores small { display: block; color: #d5dae3; font-size: 10px; letter-spacing: 0.08em; text-transform: uppercase; }
.py-health { width: 130px; }
.py-health i { display: block; height: 4px; margin: 2px 0 4px; border-radius: 2px; background: currentColor; transition: width 0.2s; }
.py-goal { padding: 6px 16px; border-radius: 17px; text-align: center; background: var(--glass); font-weight: 600; }
.py-banner { width: 56cqw; margin-top: clamp(0px, 25cqh - 90px, 10cqh); padding: 2cqh var(--edge) 2.5cqh; background: linear-gradient(90deg, transparent, var(--glass) 25% 75%, transparent); text-align: center; }
.py-banner h2 { color: var(--accent); font-size: clamp(22px, 8cqmin, 56px); line-height: 1.2; letter-spacing: -0.02em; }
.py-banner p { font-size: 1.2em; }
.py-speed { top: 60%; left: 50%; translate: -50%; display: grid; justify-items: center; gap: 4px; }
.py-speed p { min-width: 116px; padding: 2px 14px; border-radius: 10px; background: var(--glass); font-size: clamp(18px, 6cqmin, 32px); font-weight: 700; line-height: 1.25; text-align: center; font-variant-numeric: tabular-nums; }
.py-speed small { margin-left: 5px; color: #d5dae3; font-size: 11px; font-weight: 600; }
.py-gaining { color: #8be6a4; }
.py-losing { color: #ffab91; }
.py-speed ol { display: flex; gap: 3px; margin: 0; padding: 0; list-style: none; }
.py-speed li { width: 18px; border-radius: 5px; background: var(--glass); color: var(--muted); font-size: 11px; line-height: 18px; text-align: center; }
.py-speed .py-saved { color: #fff; font-weight: 700; }
.py-speed li[aria-current="true"] { box-shadow: inset 0 0 0 1.5px var(--accent); }
.py-hurt { inset: 0; background: radial-gradient(ellipse, transparent 45%, rgb(220 30 20 / 0.6)); animation: py-hurt 0.6s forwards; }
@keyframes py-hurt { to { opacity: 0; } }
.py-dead { inset: 0; background: rgb(60 8 8 / 0.5); }
.py-recording { position: absolute; top: 0; left: 50%; translate: -50%; padding: 0 10px; border-radius: 0 0 7px 7px; background: #d83a2e; font-size: 10px; font-weight: 700; line-height: 15px; letter-spacing: 0.08em; text-transform: uppercase; pointer-events: none; }

.py-notices { position: absolute; top: 14%; inset-inline: 10%; display: grid; justify-items: center; gap: 4px; pointer-events: none; }
.py-notices output { max-height: 30cqh; padding: 6px 14px; overflow: hidden; white-space: pre-wrap; animation: py-notice 2.5s forwards; }
.py-notices .py-failure { animation-duration: 5s; }
@keyframes py-notice { 80% { opacity: 1; } to { opacity: 0; } }

.py-debug { position: absolute; top: var(--edge); right: var(--edge); width: min(46ch, 90%); padding: 8px 10px; border-radius: 10px; background: rgb(13 16 22 / 0.8); font: 12px/1.5 var(--mono); pointer-events: none; }
.py-debug pre { overflow: hidden; font: inherit; text-overflow: ellipsis; }
.py-debug pre + pre { margin-top: 6px; padding-top: 6px; border-top: 1px solid var(--line); color: var(--muted); }

@container propyard (width < 1000px) { .py-hud:has(.py-toolbar) .py-hint { bottom: calc(var(--edge) + 108px); } }
@container propyard (width < 720px) { .py-speed { top: 30%; } }
@container propyard (width < 720px) or (height < 420px) {
  .py-scores p { min-width: 56px; min-height: 3.1em; margin: 0 4px 4px 0; padding: 4px 8px; font-size: 1.15em; }
  .py-health { width: 64px; }
}
@container propyard (height < 340px) { .py-toolbar button > span:not(.py-thumbnail) { display: none; } .py-toolbar button { width: 44px; } }
@container propyard (width < 560px) or (height < 420px) { .py-hint { display: none; } }
@container propyard (height < 260px) { .py-toolbar, .py-tool-hint { display: none; } }
`;
