export const COMBAT = `
.py-spread { top: 50%; left: 50%; --edge-line: 0 0 0 1px rgb(0 0 0 / 0.55); }
.py-spread::before { content: ""; position: absolute; inset: -1px; background: #fff; box-shadow: var(--edge-line); }
.py-spread::after { content: ""; position: absolute; inset: calc(-1 * var(--gap)); border-radius: 50%; box-shadow: 0 0 0 1px rgb(255 255 255 / 0.22); }
.py-spread i { position: absolute; top: -1px; left: 0; width: 8px; height: 2px; background: #fff; box-shadow: var(--edge-line); transform: translateX(max(3px, var(--gap))); transform-origin: 0 50%; }
.py-spread i:nth-child(2) { rotate: 90deg; }
.py-spread i:nth-child(3) { rotate: 180deg; }
.py-spread i:nth-child(4) { rotate: 270deg; }

.py-hit { top: 50%; left: 50%; width: 40px; height: 40px; margin: -20px; rotate: 45deg; color: #fff; filter: drop-shadow(0 0 1px #000); animation: py-hit 0.35s forwards;
  --bar: currentColor 25%, transparent 0 75%, currentColor 0;
  background: linear-gradient(var(--bar)) center / 3px 100% no-repeat, linear-gradient(90deg, var(--bar)) center / 100% 3px no-repeat; }
.py-hit-head { color: #f2bd3c; }
.py-hit-kill { color: #ff5340; animation-duration: 0.7s; }
@keyframes py-hit { from { scale: 1.25; } 25%, 60% { scale: 1; opacity: 1; } to { opacity: 0; } }
.py-threat { top: 50%; left: 50%; width: 44cqmin; height: 44cqmin; margin: -22cqmin; border: 5px solid transparent; border-top-color: rgb(255 70 50 / 0.85); border-radius: 50%; animation: py-hurt 1.2s forwards; }

.py-ammo { min-width: 130px; padding: 6px 14px; border-radius: 10px; background: var(--glass); font-weight: 600; text-align: right; font-variant-numeric: tabular-nums; }
.py-ammo small { display: block; color: #d5dae3; font-size: 10px; letter-spacing: 0.08em; text-transform: uppercase; }
.py-ammo b { font-size: 2em; line-height: 1.1; }
.py-ammo i { display: block; height: 4px; margin: 2px 0 4px auto; border-radius: 2px; background: currentColor; }
.py-scores .py-ammo b { font-size: 1em; }
.py-scores .py-ammo small { max-width: 9ch; margin-left: auto; }
.py-weapons { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px; white-space: nowrap; }
.py-weapons button { display: flex; align-items: center; gap: 7px; padding: 2px 4px 2px 9px; border-radius: 7px; background: var(--glass); color: #d5dae3; font-size: 11px; font-weight: 600; pointer-events: auto; }
.py-weapons button[aria-pressed="true"] { background: var(--accent); color: var(--ink); }
.py-weapons kbd { background: none; color: inherit; opacity: 0.75; }
.py-spent { opacity: 0.5; }

.py-kills { display: grid; align-content: end; justify-items: end; gap: 3px; margin: 0; padding: 0; list-style: none; font-size: 12px; }
.py-kills li { padding: 3px 10px; border-radius: 7px; background: var(--glass); text-align: right; animation: py-notice 6s forwards; }
.py-kills li:has(.py-me) { box-shadow: inset 0 0 0 1.5px var(--accent); }
.py-kills b { color: color-mix(in srgb, var(--team, #fff) 65%, #fff); }
.py-kills span { margin: 0 3px; color: #d5dae3; }
`;
