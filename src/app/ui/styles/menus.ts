export const MENUS = `
.py-cover {
  position: absolute; inset: 0; pointer-events: none;
  background: linear-gradient(rgb(17 21 28 / 0.7), rgb(17 21 28 / 0.42) 30%, rgb(17 21 28 / 0.55));
}
.py-cover.py-empty { background: radial-gradient(circle at 50% 45%, #222a38, var(--ink) 70%); }
.py-blocking { pointer-events: auto; }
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

.py-centre .py-primary { padding: 0.7em 1.9em; border-radius: 10px; font-size: 1.2em; box-shadow: 0 6px 24px rgb(0 0 0 / 0.35); }
.py-to-missing::before {
  content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 8px 1px 0; border-radius: 50%; background: var(--accent);
}

.py-start {
  position: absolute; inset: 0; display: flex; padding: var(--edge);
  background: radial-gradient(ellipse at 50% 50%, rgb(17 21 28 / 0.8) 25%, rgb(17 21 28 / 0.45));
}
.py-start > div { display: grid; gap: clamp(10px, 3.4cqh, 28px); width: min(1040px, 100%); margin: auto; }
.py-start header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.py-start .py-wordmark { font-size: clamp(20px, 7cqmin, 48px); }
.py-start .py-to-editor { border-color: var(--accent); color: var(--accent); font-weight: 600; }
.py-start > div > p { color: var(--muted); text-align: center; }
[data-device="touch"] .py-start > div > p { display: none; }

.py-chooser { display: grid; gap: var(--edge); }
.py-cards { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: calc(var(--edge) - 2px); }
.py-card {
  display: grid; align-content: start; padding-bottom: 14px; overflow: hidden; border: 1px solid var(--line); border-radius: 12px;
  background: #1a202b; box-shadow: 0 10px 30px rgb(0 0 0 / 0.35); text-align: left; transition: border-color 0.15s, translate 0.15s;
}
.py-card:hover { border-color: var(--accent); translate: 0 -2px; }
.py-card svg { width: 100%; max-height: 20cqh; }
.py-card b { display: flex; justify-content: space-between; align-items: center; padding: 10px 12px 3px; font-size: 1.15em; white-space: nowrap; }
.py-card i { padding: 2px 10px; border-radius: 7px; background: var(--line); font-size: 12px; font-style: normal; }
.py-card:is(:hover, :focus) i { background: var(--accent); color: var(--ink); }
.py-card span { padding: 0 12px; color: var(--muted); font-size: 0.92em; line-height: 1.35; }
.py-maps { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(190px, 100%), 1fr)); gap: 6px; }
.py-maps header { grid-column: 1 / -1; display: flex; justify-content: space-between; align-items: center; gap: 12px; }
.py-maps h2 { font-size: 1.1em; }
.py-maps input { padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px; background: none; color: inherit; font: inherit; }
.py-maps .py-button { display: block; overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.py-slots { display: grid; gap: 6px; list-style: none; }
.py-slots li { display: flex; gap: 6px; min-width: 0; }
.py-slots li > :first-child { flex: 1; display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 12px; overflow: hidden; }
.py-slots small { font-weight: 400; opacity: 0.8; }

.py-pause {
  position: absolute; inset: 0; display: flex; align-items: center; pointer-events: none;
  background: linear-gradient(90deg, rgb(17 21 28 / 0.95), rgb(17 21 28 / 0.85) 340px, rgb(17 21 28 / 0.3));
}
.py-pause > div { width: min(340px, 100%); max-height: 100%; margin-left: clamp(0px, 6cqw - 24px, 90px); padding: var(--edge) 24px; pointer-events: auto; }
.py-pause h1 { margin-top: 3cqh; overflow: hidden; font-size: clamp(18px, 6cqmin, 38px); letter-spacing: -0.02em; text-overflow: ellipsis; white-space: nowrap; }
.py-pause p { margin-bottom: 3cqh; color: var(--muted); }
.py-pause nav { display: grid; gap: 8px; }
.py-pause .py-button { padding: 0.75em 1.1em; text-align: left; }
.py-pause .py-button:not(.py-primary) { background: var(--well); }

.py-shade { position: absolute; inset: 0; display: flex; padding: var(--edge); background: rgb(17 21 28 / 0.45); }
.py-sheet { display: flex; flex-direction: column; width: min(760px, 100%); max-height: min(680px, 100%); margin: auto; box-shadow: 0 20px 60px rgb(0 0 0 / 0.45); }
.py-sheet:has(.py-cards) { width: min(940px, 100%); }
.py-narrow { width: min(460px, 100%); }
.py-sheet > * { padding: var(--edge) calc(var(--edge) + 6px); }
.py-sheet > :is(header, footer) { display: flex; align-items: center; gap: 14px; padding-block: calc(var(--edge) - 4px); }
.py-sheet > header { justify-content: space-between; border-bottom: 1px solid var(--line); }
.py-sheet > footer { border-top: 1px solid var(--line); }
.py-sheet > footer button { flex: none; }
.py-sheet > footer span { flex: 1; color: var(--muted); }
.py-sheet h2 { font-size: 1.4em; letter-spacing: -0.01em; }
.propyard .py-sheet > .py-scroll { outline-offset: -4px; }

.py-settings, .py-keys { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(250px, 100%), 1fr)); gap: 18px 36px; }
.py-keys { margin-top: 24px; }
.py-keys h3 { margin-bottom: 4px; }
.py-keys button { display: flex; justify-content: space-between; align-items: center; width: calc(100% + 16px); margin: 0 -8px; padding: 4px 8px; border-radius: 7px; }
.py-keys button:hover { background: var(--well); }
.py-keys kbd { min-width: 76px; font-size: 12px; line-height: 22px; }
.py-keys [aria-pressed="true"] kbd { background: var(--accent); color: var(--ink); }

.py-check { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); gap: var(--edge); align-items: start; -webkit-user-select: text; user-select: text; }
.py-check img { width: 100%; max-height: 60cqh; border-radius: 10px; background: #10151c; }
.py-check p, .py-check li span { color: var(--muted); }
.py-check summary { padding: 6px 0; font-weight: 600; cursor: pointer; }
.py-check summary i { display: inline-block; width: 0.7em; height: 0.7em; margin-right: 0.5em; border-radius: 50%; }
.py-check ol { padding-left: 4ch; font: 12px/1.6 var(--mono); overflow-wrap: anywhere; }
.py-check li button { margin-right: 1ch; padding: 0 8px; border: 1px solid var(--line); border-radius: 5px; background: none; color: var(--accent); font: inherit; cursor: pointer; }
.py-missing p { margin-bottom: 10px; color: var(--muted); }
.py-missing :is(code, li), .py-needed code { color: var(--text); font: 12px/1.7 var(--mono); }
.py-missing li { display: grid; grid-template-columns: 10ch 1fr; overflow-wrap: anywhere; }
.py-missing li > :first-child, .py-needed code { color: var(--muted); }
.py-missing em { display: block; color: var(--danger); font-style: normal; }
.py-needed b { display: block; color: var(--accent); font-size: 1.25em; overflow-wrap: anywhere; }
.py-needed p { margin-top: 10px; }

@container propyard (width < 640px) {
  .py-cards { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .py-start .py-wordmark { width: 100%; }
  .py-start header .py-button { flex: auto; }
  .py-sheet > footer { flex-wrap: wrap; gap: 8px; }
  .py-sheet > footer:has(.py-to-editor) span { display: none; }
}
@container propyard (height < 440px) {
  .py-card span { display: none; }
  .py-pause > div { width: min(400px, 100%); }
  .py-pause nav { grid-template-columns: 1fr 1fr; }
  .py-pause .py-primary { grid-column: 1 / -1; }
  .py-pause .py-button { white-space: normal; }
  .py-card { padding-bottom: 8px; }
  .py-sheet .py-card svg { max-height: 26cqh; }
  .py-card b { padding-top: 8px; }
}
`;
