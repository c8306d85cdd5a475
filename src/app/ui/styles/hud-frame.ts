// Where the parts of the HUD that vary in size go. They flow, and so make room for each other: a row of scores, three
// columns, and a row of tools. On touch, margins keep them clear of the stick and the buttons.
export const HUD_FRAME = `
.py-frame { inset: var(--edge); display: flex; flex-direction: column; }
.py-middle { flex: 1; display: grid; grid: minmax(0, 1fr) / minmax(0, 1fr) fit-content(56%) minmax(0, 1fr); gap: 6px; min-height: 0; padding-bottom: 6px; }
.py-middle > * { display: flex; flex-direction: column; gap: 6px; min-width: 0; }
.py-left { align-items: start; }
.py-news { align-items: center; }
.py-right { align-items: end; }
.py-right .py-kills { flex: 0 100 auto; overflow: hidden; }
.py-right .py-weapons { flex-flow: column wrap-reverse; align-items: flex-start; min-height: 0; margin-top: auto; }
.py-foot { display: grid; grid-template-columns: 1fr minmax(0, max-content) minmax(max-content, 1fr); align-items: end; gap: 6px; }
.py-foot > .py-toolbar { grid-column: 2; }
.py-foot > .py-ammo { grid-column: 3; justify-self: end; }
.py-hud:has(.py-result:not(.py-standings)) .py-frame > * { visibility: hidden; }
.py-frame .py-notices:not(:empty) { position: static; visibility: visible; }
.py-hud > .py-kills { top: var(--edge); right: var(--edge); }

@container propyard (width >= 1000px) { [data-device]:not([data-device="touch"]) .py-frame:not(:has(.py-plot, .py-scores > :nth-child(3))) .py-scores { height: 0; } }
@container propyard (width >= 1400px) { [data-device]:not([data-device="touch"]) .py-frame:not(:has(.py-plot)) .py-scores { height: 0; } }
@container propyard (height < 340px) {
  .py-right .py-weapons { flex-flow: row wrap; justify-content: end; }
  .py-right .py-weapons button:has(kbd) { padding: 2px; }
  .py-right .py-weapons button:has(kbd) span { display: none; }
}

[data-device="touch"] .py-frame { --corner: 104px; margin: 0 env(safe-area-inset-right) 0 env(safe-area-inset-left); }
[data-device="touch"]:has(.py-touch nav > :nth-child(3)) .py-frame { --corner: 208px; }
[data-device="touch"] .py-scores::before { content: ""; float: right; width: var(--corner); height: 50px; }
[data-device="touch"] .py-foot { display: flex; flex-direction: column; align-items: center; margin-inline: calc(172px - var(--edge)); }
[data-device="touch"] .py-foot:has(.py-hotbar) { order: -1; align-items: start; margin: 0 var(--corner) 6px 0; }
[data-device="touch"] .py-weapons button { padding: 8px; }
[data-device="touch"] .py-hud:has(.py-weapons) .py-tool-hint { bottom: calc(var(--edge) + 124px); }
@container propyard (width < 600px) or (height < 480px) {
  [data-device="touch"] .py-foot:has(.py-weapons) .py-toolbar:not(.py-hotbar) button { width: 48px; padding: 4px 0; }
  [data-device="touch"] .py-foot:has(.py-weapons) .py-toolbar:not(.py-hotbar) span { display: none; }
}
@container propyard (height < 480px) {
  [data-device="touch"] .py-right { margin-right: 100px; }
  [data-device="touch"] .py-kills li:nth-last-child(n + 3) { position: absolute; visibility: hidden; }
  [data-device="touch"] .py-kills li:has(b ~ b) span { font-size: 0; }
  [data-device="touch"] .py-kills li:has(b ~ b) span::after { content: "›"; font-size: 12px; }
}
@container propyard (width < 760px) { [data-device="touch"] .py-toolbar button { font-size: 10px; } }
@container propyard (width < 600px) {
  [data-device="touch"] .py-frame .py-foot.py-foot { order: 1; margin: 0 0 6px; }
  [data-device="touch"] .py-middle { order: 2; }
}
@container propyard (width < 600px) and (height < 480px) { [data-device="touch"] .py-frame .py-foot.py-foot { margin-right: 100px; } }
@container propyard (width < 480px) {
  .py-middle { grid: auto minmax(0, 1fr) / auto minmax(0, 1fr); }
  .py-news { grid-area: 1 / 1 / 2 / 3; }
}
`;
