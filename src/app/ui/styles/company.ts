/** For rooms and replays alike. */
export const COMPANY = `
.py-tags { position: absolute; inset: 0; overflow: hidden; pointer-events: none; }
.py-tags b {
  position: absolute; top: 0; left: 0; max-width: 24ch; padding: 1px 9px; overflow: hidden; border-radius: 99px; background: var(--glass);
  color: color-mix(in srgb, var(--team, #fff) 65%, #fff); font-size: 13px; font-weight: 600; white-space: nowrap; text-overflow: ellipsis; transform-origin: 50% 100%;
}
.py-hud .py-result { z-index: 1; }

.py-chat { position: absolute; left: var(--edge); bottom: calc(var(--edge) + 118px); display: grid; gap: 6px; width: min(400px, 60%); pointer-events: none; }
.py-chat [role="log"] { display: flex; flex-direction: column; justify-content: end; align-items: start; max-height: 34cqh; overflow: hidden; }
.py-chat p { flex: none; max-width: 100%; margin-top: 2px; padding: 3px 10px; border-radius: 7px; background: var(--glass); overflow-wrap: anywhere; animation: py-notice 12s forwards; }
.py-chat p.py-quiet { color: #d5dae3; font-size: 0.92em; font-style: italic; }
.py-chat b { color: color-mix(in srgb, var(--team, var(--accent)) 75%, #fff); unicode-bidi: isolate; }
.py-chat:has(input) p { opacity: 1 !important; }
@container propyard (width < 1000px) and (width >= 560px) and (height >= 420px) { .py-hud:has(.py-hint + .py-toolbar) ~ .py-chat { bottom: calc(var(--edge) + 216px); } }
@container propyard (height < 260px) { .py-chat { bottom: var(--edge); } }
`;
