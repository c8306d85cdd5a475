/** These add to the level editor's. */
export const SHAPE_STYLES = `
.py-shapes {
  position: absolute; inset: 0; display: grid;
  grid-template: "top top top" auto "text view side" minmax(0, 1fr) / clamp(300px, 36cqw, 560px) minmax(0, 1fr) 264px;
}
.py-shapes > header { grid-area: top; display: flex; align-items: center; gap: 6px; padding: 9px 12px; border-bottom: 1px solid var(--line); background: var(--side); }
.py-shapes > header > .py-button { height: 36px; padding-block: 0; }
.py-shapes .py-rules { grid-area: text; border: 0; border-right: 1px solid var(--line); }
.py-shapes aside { gap: 22px; padding: 16px 14px; }
.py-shapes aside > section { display: grid; grid-template-columns: minmax(0, 1fr); margin: 0; gap: 10px; }
.py-shapes aside > section:last-child { margin-top: auto; }
.py-shapes .py-thirds { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px; }
.py-shapes .py-thirds button { padding-inline: 0; font-size: 12px; }
.py-shape-view { grid-area: view; position: relative; display: grid; place-items: center; overflow: hidden; background: var(--deep); }
.propyard .py-shape-view canvas { cursor: grab; touch-action: none; }
.propyard .py-shape-view canvas:active { cursor: grabbing; }
.py-shape-view > p { position: relative; padding: 20px; text-align: center; }
.py-shape-view footer {
  position: absolute; inset: auto 12px 10px 14px; display: flex; justify-content: space-between; align-items: center; gap: 10px;
  color: var(--muted); font-size: 12px; font-variant-numeric: tabular-nums; pointer-events: none;
}
.py-shape-view footer .py-button { padding: 4px 10px; }
.py-shape-view [aria-pressed="true"] { border-color: var(--accent); color: var(--accent); }
@container propyard (width < 900px) {
  .py-shapes { grid-template: "top top" auto "view view" minmax(0, 1fr) "text side" 48% / minmax(0, 1fr) min(240px, 46%); }
}
`;
