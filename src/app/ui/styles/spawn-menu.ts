export const SPAWN_MENU = `
.py-spawn {
  position: absolute; inset: 0; display: flex; margin: auto; overflow: hidden; box-shadow: 0 20px 60px rgb(0 0 0 / 0.45);
  width: min(1040px, 100% - 2 * var(--edge)); height: min(620px, 100% - 2 * var(--edge));
}
.py-close { position: absolute; top: 4px; right: 4px; display: grid; padding: 10px; border-radius: 8px; color: var(--muted); }
.py-close:hover { color: var(--text); }
.py-browser { flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
.py-search { display: flex; align-items: center; gap: 9px; margin: var(--edge) var(--edge) 0; padding: 0 12px; border: 1px solid var(--line); border-radius: 9px; background: var(--well); color: var(--muted); }
.py-search:focus-within { border-color: var(--accent); }
.py-search input { flex: 1; height: 2.4em; color: var(--text); font-size: 16px; outline: 0 !important; caret-color: var(--accent); }
.py-browser nav { flex: none; display: flex; gap: 4px; padding: 10px var(--edge) 6px; overflow-x: auto; scrollbar-width: none; }
.py-browser nav button { flex: none; padding: 5px 12px; border-radius: 99px; color: var(--muted); font-weight: 500; }
.py-browser nav button:hover { color: var(--text); }
.py-browser nav select { flex: none; max-width: 9em; padding: 4px 10px; border: 1px solid var(--line); border-radius: 99px; background: var(--ink); color: var(--text); font: inherit; }
.py-browser nav button[aria-pressed="true"] { background: var(--accent); color: var(--ink); }
.py-tiles { flex: 1; display: grid; grid: auto-flow max-content / repeat(auto-fill, minmax(clamp(84px, 14cqmin, 104px), 1fr)); gap: 8px; padding: 6px var(--edge) var(--edge); }
.py-tiles button { padding: 4px 4px 7px; border: 1px solid transparent; border-radius: 10px; background: radial-gradient(circle at 50% 40%, #3a4456, #222936 75%); font-size: 12px; }
.py-tiles button:hover { border-color: var(--accent); }
.py-tiles span { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.py-tiles p { grid-column: 1 / -1; padding: 32px 0; color: var(--muted); text-align: center; }
.py-thumbnail { aspect-ratio: 1.12; }
.py-thumbnail img { display: block; width: 100%; height: 100%; object-fit: contain; }

.py-tools { flex: none; display: grid; align-content: start; gap: 14px; width: min(270px, 34cqw); padding: var(--edge); border-left: 1px solid var(--line); background: rgb(255 255 255 / 0.025); }
.py-tools:first-child { flex: 1; }
.py-tools h3 { line-height: 20px; }
.py-tools p { color: var(--muted); font-size: 13px; }
.py-modes { display: grid; grid-template-columns: repeat(auto-fill, minmax(108px, 1fr)); gap: 6px; }
.py-modes button { display: flex; align-items: center; gap: 8px; padding: 9px 10px; border-radius: 8px; background: var(--well); font-weight: 500; }
.py-modes button:hover { background: var(--line); }
.py-modes button[aria-pressed="true"] { background: var(--accent); color: var(--ink); }
.py-swatches { display: grid; grid-template-columns: repeat(5, 1fr); gap: 8px; }
.py-swatches > * { width: 100%; height: 34px; border-radius: 8px; cursor: pointer; box-shadow: inset 0 0 0 1px var(--line); }
.py-swatches [aria-pressed="true"] { box-shadow: inset 0 0 0 2px var(--text), inset 0 0 0 4px var(--ink); }
.py-swatches input { padding: 4px; background: conic-gradient(#e8553b, #f7dc4f, #5fbf5a, #3f8fe0, #f08fbf, #e8553b); }

@container propyard (width < 560px) and (height > 440px) {
  .py-spawn { flex-direction: column; height: calc(100% - 2 * var(--edge)); }
  .py-search { margin-right: 48px; }
  .py-close { top: 10px; }
  .py-tools { width: auto; max-height: 42%; border-left: 0; border-top: 1px solid var(--line); }
}
`;
