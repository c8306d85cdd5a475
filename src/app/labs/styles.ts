export const LAB_STYLES = `
.py-labs { height: 100%; overflow: auto; padding: 0 max(var(--edge), 50% - 560px) 48px; font-size: 15px; -webkit-user-select: text; user-select: text; }
.py-labs a { color: inherit; text-decoration: none; }
.py-labs :is(header, footer) { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; padding: 18px 0; }
.py-labs footer { justify-content: end; }
.py-labs h1 { margin-top: 12px; font-size: 32px; letter-spacing: -0.02em; }
.py-labs h2 { font-size: 20px; }
.py-labs p { max-width: 80ch; color: var(--muted); }
.py-labs code { color: var(--accent); font: 13px var(--mono); }
.py-labs nav { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 12px; margin-top: 24px; }
.py-labs nav a { display: grid; gap: 6px; align-content: start; padding: 18px; background: var(--well); }
.py-labs nav a:hover { border-color: var(--accent); }
.py-scene { display: grid; grid-template-columns: minmax(0, 1fr) 310px; gap: 10px 14px; margin-top: 32px; align-items: start; }
.py-scene > :is(h2, p) { grid-column: 1 / -1; }
.propyard .py-scene canvas { position: static; height: auto; aspect-ratio: 760 / 400; border: 1px solid var(--line); border-radius: 12px; background: #171c25; }
.py-scene .py-panel { display: grid; gap: 10px; padding: 16px; font-size: 14px; }
.py-scene dl { padding-top: 10px; border-top: 1px solid var(--line); }
.py-scene dl div { display: flex; justify-content: space-between; gap: 12px; padding: 2px 0; }
.py-scene dt { color: var(--muted); }
.py-scene dd { font: 13px/20px var(--mono); text-align: right; white-space: pre-wrap; }
.py-quiz { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 12px; margin-top: 40px; }
.py-quiz h2 { grid-column: 1 / -1; }
.py-quiz fieldset { display: grid; gap: 8px; align-content: start; padding: 16px; }
.py-quiz .py-button { text-align: left; white-space: normal; }
.py-quiz [data-verdict] { border-color: var(--line); cursor: default; }
.py-quiz [data-verdict="right"] { border-color: #4fd0c8; color: #4fd0c8; }
.py-quiz [data-verdict="wrong"] { border-color: var(--danger); color: var(--danger); }
.py-quiz [data-verdict="other"] { opacity: 0.5; }
@container propyard (width < 800px) { .py-scene { grid-template-columns: minmax(0, 1fr); } }
`;
