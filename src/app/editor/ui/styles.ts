export const EDITOR_STYLES = `
.py-editor { position: absolute; inset: 0; --side: #161b25; --deep: #0c0f15; background: var(--ink); }
.py-editor > [data-panel] {
  position: absolute; inset: 0; display: grid;
  grid-template: "top top top" auto "brush stage tabs" auto "brush stage side" minmax(0, 1fr) / 232px minmax(0, 1fr) 320px;
}
.py-editor > [data-panel="rules"] { grid-template-columns: 232px minmax(0, 1fr) clamp(320px, 38cqw, 640px); }
.py-editor button:disabled { opacity: 0.4; cursor: default; }
.py-editor .py-button:disabled { border-color: var(--line); }
.py-editor :is(input:not([type="range"], [type="checkbox"]), select) {
  width: 100%; height: 36px; padding: 0 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--deep); color: inherit; font: inherit;
  -webkit-user-select: text; user-select: text;
}
.py-with-icon { display: flex; flex: none; justify-content: center; align-items: center; gap: 7px; height: 36px; padding: 0 7px; }
.py-with-icon span { padding-right: 5px; }
.py-with-icon.py-primary { padding: 0 8px 0 12px; }
.py-with-icon.py-primary svg { width: 15px; fill: currentColor; }
.py-with-icon.py-primary kbd { margin-left: 4px; background: rgb(0 0 0 / 0.18); }
.py-editor [data-panel] > header, .py-editor nav { grid-area: top; display: flex; align-items: center; gap: 6px; }
.py-editor [data-panel] > header { padding: 9px 12px; border-bottom: 1px solid var(--line); background: var(--side); }
.py-editor nav { margin: 0 10px; }
.py-editor hgroup { flex: 1; min-width: 0; margin-left: 6px; line-height: 1.25; }
.py-editor hgroup > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-editor h1 { font-size: 17px; letter-spacing: -0.01em; }
.py-editor hgroup p { font-size: 12px; }
.py-editor :is(hgroup, .py-brushes, .py-facts, .py-share) p:not(.py-failure, .py-caution) { color: var(--muted); }

.py-editor .py-tabs { display: flex; flex: none; gap: 2px; padding: 3px; border-radius: 9px; background: var(--well); }
.py-editor .py-tabs button { flex: 1; padding: 5px 14px; border-radius: 7px; color: var(--muted); font-weight: 600; }
.py-editor .py-tabs button:hover { color: var(--text); }
.py-editor .py-tabs [aria-pressed="true"] { background: var(--line); color: var(--text); }
.py-editor [data-panel] > .py-tabs { grid-area: tabs; padding: 10px 14px; border-radius: 0; border-left: 1px solid var(--line); background: var(--side); }
.py-editor [data-tab="brush"] { display: none; }

.py-brushes, .py-facts { display: flex; flex-direction: column; gap: 14px; padding: 14px; background: var(--side); }
:is(.py-brushes, .py-facts) > * { flex: none; }
:is(.py-brushes, .py-facts) p { font-size: 12px; overflow-wrap: anywhere; }
.py-brushes { grid-area: brush; padding-top: 10px; border-right: 1px solid var(--line); }
.py-pens { display: grid; grid-template-columns: repeat(3, 1fr); gap: 6px; }
.py-pens .py-button { flex-direction: column; gap: 1px; height: 54px; font-size: 12px; }
.py-pens span { padding: 0; }
.py-pens [aria-pressed="true"] { border-color: var(--accent); background: rgb(255 166 48 / 0.14); color: var(--accent); }
.py-layers { display: grid; gap: 2px; }
.py-layers button { display: flex; align-items: center; gap: 10px; height: 34px; padding: 0 9px; border-radius: 8px; text-align: left; }
.py-layers button:hover { background: var(--well); }
.py-layers button[aria-pressed="true"] { background: var(--line); font-weight: 600; }
.py-layers span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-layers i { flex: none; width: 14px; height: 14px; border-radius: 50%; }
.py-layers [aria-pressed="true"] i { box-shadow: 0 0 0 2px var(--side), 0 0 0 3.5px var(--text); }
.propyard .py-layers kbd { background: var(--well); color: var(--muted); }
.propyard .py-brushes canvas { position: static; display: block; flex: none; width: 22px; height: 22px; border-radius: 4px; outline: 1px solid var(--line) !important; cursor: inherit; }
.py-brushes .py-palette { flex: 0 1 auto; display: grid; grid-template-columns: repeat(auto-fill, minmax(34px, 1fr)); grid-auto-rows: max-content; min-height: 80px; }
.py-palette button { padding: 2px; border-radius: 6px; }
.py-palette [aria-pressed="true"] { background: var(--accent); }
.propyard .py-palette canvas { width: 100%; height: auto; image-rendering: pixelated; }
.py-sliders { display: grid; gap: 10px 18px; }
.py-sliders .py-field { row-gap: 0; }
.py-shortcuts { display: grid; gap: 5px; margin-top: auto; color: var(--muted); font-size: 12px; }
.py-shortcuts div { display: flex; gap: 8px; }
[data-device="touch"] .py-editor :is(.py-shortcuts, kbd) { display: none; }

.py-stage { grid-area: stage; position: relative; display: flex; flex-direction: column; min-height: 0; background: var(--deep); }
.py-stage::before { content: ""; position: absolute; inset: 0 0 auto; height: 2px; background: var(--accent); opacity: 0; }
.py-stage[aria-busy="true"]::before { opacity: 1; transition: opacity 0.3s 0.15s; }
.py-stage > header { display: flex; flex-wrap: wrap; justify-content: end; align-items: center; gap: 6px; padding: 10px 14px 2px; }
.py-stage > header p { flex: 1; overflow: hidden; padding: 0 6px; color: var(--muted); text-align: right; text-overflow: ellipsis; white-space: nowrap; font-variant-numeric: tabular-nums; }
.py-stage > header .py-button { height: 36px; padding-block: 0; }
.py-editor .py-stage select { width: auto; padding: 0 4px; }
.py-map { position: relative; flex: 1; min-height: 0; }
.propyard .py-map canvas { touch-action: none; cursor: crosshair; }
.py-map:has(canvas:focus-visible) { box-shadow: inset 0 -2px var(--muted); }
.py-map-cell { position: absolute; bottom: 8px; left: 8px; max-width: calc(100% - 64px); padding: 3px 10px; border-radius: 7px; background: rgb(17 21 28 / 0.9); font-size: 12px; pointer-events: none; }
.py-map-zoom { position: absolute; right: 8px; bottom: 8px; display: grid; gap: 4px; }
.py-map-zoom button:disabled { display: none; }
.py-map-zoom :first-child { order: 1; }
.py-fault {
  position: absolute; inset: auto 56px 14px 14px; display: flex; flex-wrap: wrap; align-items: center; gap: 8px; max-height: 60%; padding: 10px 14px;
  overflow: auto; border-left: 3px solid var(--danger); box-shadow: 0 8px 30px rgb(0 0 0 / 0.4);
}
.py-fault p { flex: 1 1 240px; overflow-wrap: anywhere; -webkit-user-select: text; user-select: text; }
.py-fault b { color: var(--danger); }
.py-seeds { display: grid; grid-template-columns: repeat(auto-fill, minmax(max(100px, min(160px, 30%), 20%), 1fr)); grid-auto-rows: max-content; gap: 10px; padding: 10px 14px 14px; }
.py-seeds button { display: grid; grid-template-columns: auto 1fr; gap: 5px; padding: 6px; border: 1px solid var(--line); border-radius: 10px; background: var(--side); font-size: 12px; }
.py-seeds button:enabled:hover { border-color: var(--accent); }
.py-seeds div { grid-column: 1 / -1; position: relative; aspect-ratio: 1; overflow: hidden; border-radius: 5px; background: var(--deep); }
.py-seeds p { position: absolute; inset: 6px; color: var(--danger); text-align: left; }
.propyard .py-seeds canvas { object-fit: contain; cursor: inherit; }
.py-seeds b { overflow: hidden; text-overflow: ellipsis; }
.py-seeds span { color: var(--muted); text-align: right; white-space: nowrap; }

.py-facts, .py-rules { grid-area: side; border-left: 1px solid var(--line); }
.py-facts { gap: 20px; padding-top: 4px; }
.py-facts div > h3 { margin-bottom: 8px; }
.py-seed, .py-seed label, .py-check-box { display: flex; align-items: center; gap: 6px; }
.py-seed label { flex: 1; gap: 10px; }
.py-check-box { gap: 9px; margin-top: -8px; cursor: pointer; }
.py-check-box input { width: 16px; height: 16px; accent-color: var(--accent); }
.py-curve figcaption, .py-curve p { display: flex; justify-content: space-between; align-items: baseline; gap: 10px; font-size: 12px; white-space: nowrap; }
.py-curve h3 { flex: 1; }
.py-curve svg { display: block; width: 100%; height: 120px; margin: 8px 0 4px; border-radius: 8px; background: var(--deep); touch-action: pan-y; }
.py-curve :is(polyline, line) { stroke-width: 1.8; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.py-markers { display: grid; grid-template-columns: 1fr 1fr; gap: 6px 22px; }
.py-markers li { display: flex; align-items: center; gap: 8px; min-width: 0; }
.py-markers span { flex: 1; overflow: hidden; text-overflow: ellipsis; }
.py-markers svg { flex: none; width: 18px; fill: none; stroke: var(--ink); stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round; }
.py-radars li { display: grid; grid-template-columns: 96px 1fr 3ch; align-items: center; gap: 8px; font-size: 12px; line-height: 1.7; }
.py-radars i { height: 5px; border-radius: 3px; background: linear-gradient(90deg, var(--accent) calc(var(--share) * 100%), var(--well) 0); }
.py-radars b { text-align: right; }

.py-rules { display: flex; flex-direction: column; min-width: 0; min-height: 0; background: var(--deep); }
.py-rules > .py-scroll { flex: 1; container-type: inline-size; }
.py-rules footer { max-height: 40%; padding: 8px 14px; overflow: auto; border-top: 1px solid var(--line); background: var(--side); font-size: 12px; }
.py-rules footer:not(.py-failure) { color: var(--muted); }
.py-rules footer button { text-decoration: underline; }
.py-code { position: relative; display: grid; grid-template-columns: 6ch 1fr; width: max-content; min-width: 100%; min-height: 100%; font: 12px/19px var(--mono); }
.py-code :is(pre, textarea) { grid-area: 1 / 2; padding: 8px 4ch 120px 0; font: inherit; font-variant-ligatures: none; white-space: pre; }
.py-code .py-gutter { grid-area: 1 / 1; padding-right: 2ch; color: #5d6879; text-align: right; }
.propyard .py-code textarea {
  width: 100%; overflow: hidden; border: 0; outline: 0 !important; background: none; color: transparent; caret-color: var(--accent); resize: none;
  -webkit-user-select: text; user-select: text;
}
.py-code textarea::selection { background: rgb(255 166 48 / 0.3); }
.py-code b { color: #ffc477; font-weight: 400; }
.py-code i { color: #7d8899; font-style: normal; }
.py-code u { color: #9fc8e8; text-decoration: none; }
.py-code-fault { position: absolute; inset: calc(8px + var(--line-number) * 19px) 0 auto; height: 19px; background: rgb(255 84 73 / 0.2); pointer-events: none; }
.py-code-fault::before { content: ""; position: absolute; bottom: -2px; left: calc(6ch + var(--column) * 1ch - 2px); border: 5px solid transparent; border-bottom-color: var(--danger); }
.py-code-fault p {
  position: sticky; left: 14px; width: fit-content; max-width: calc(100cqw - 28px); margin-top: 21px; padding: 6px 10px; border: 1px solid var(--danger); border-radius: 7px;
  background: #3a1c1f; font-family: system-ui, sans-serif; overflow-wrap: anywhere;
}

.py-editor .py-sheet { background: var(--side); }
.py-editor .py-slots:empty { display: none; }
.py-editor .py-slots code { margin-left: 4px; color: var(--accent); font: 12px var(--mono); }
.py-share { display: grid; gap: 12px; }
.py-share div { display: flex; gap: 6px; }
.py-share button { flex: none; }
.py-caution { padding-left: 10px; border-left: 3px solid var(--accent); overflow-wrap: anywhere; }

@container propyard (width >= 980px) {
  .py-editor [data-panel="brush"] [data-tab="level"] { background: var(--line); color: var(--text); }
}
@container propyard (width < 980px) {
  .py-editor.py-editor > [data-panel] { grid-template: "top top" auto "stage tabs" auto "stage side" minmax(0, 1fr) / minmax(0, 1fr) 290px; }
  .py-editor [data-tab="brush"] { display: block; }
  .py-brushes { grid-area: side; padding-top: 4px; border-right: 0; border-left: 1px solid var(--line); gap: 10px; }
  [data-panel="brush"] .py-facts, .py-editor :not([data-panel="brush"]) > .py-brushes, .py-shortcuts, .propyard .py-layers kbd { display: none; }
  .py-pens .py-button { flex-direction: row; gap: 6px; height: 36px; }
  .py-layers { grid-template-columns: repeat(5, minmax(0, 1fr)); }
  .py-layers button { flex-direction: column; justify-content: center; gap: 3px; height: 48px; padding: 4px 0 0; font-size: 12px; }
  .py-layers span { flex: none; max-width: 100%; }
  .py-sliders { grid-template-columns: 1fr 1fr; }
}
@container propyard (width < 760px) {
  .py-editor nav { margin: 0; }
  .py-editor nav span, .py-editor .py-primary kbd { display: none; }
}
@container propyard (width < 600px) {
  .py-editor.py-editor > [data-panel] { grid-template: "top" auto "stage" minmax(0, 1fr) "tabs" auto "side" min(236px, 30%) / minmax(0, 1fr); }
  .py-editor.py-editor > [data-panel="rules"] { grid-template-rows: auto minmax(0, 1fr) auto 44%; }
  .py-editor [data-panel] > header { flex-wrap: wrap; padding: 8px 10px; }
  .py-editor nav { order: 1; width: 100%; }
  .py-editor nav .py-button { flex: 1; height: 32px; gap: 5px; }
  .py-editor nav span { display: inline; }
  .py-editor nav svg { width: 16px; }
  .py-stage > header { padding: 8px 10px 0; }
  .py-stage > header p { font-size: 11px; line-height: 1.2; white-space: normal; }
  .py-stage > header:has(select) { gap: 4px; }
  .py-stage > header:has(select) p { min-width: 0; padding: 0; visibility: hidden; }
  .py-editor .py-stage .py-tabs button { padding-inline: 8px; }
  .py-editor [data-panel] > .py-tabs { padding-block: 7px; border-top: 1px solid var(--line); border-left: 0; }
  .py-brushes, .py-facts, .py-rules { border-left: 0; }
}
`;
