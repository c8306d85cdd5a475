export const BLOCKS = `
.py-hotbar button { flex: 0 1 62px; width: 62px; min-width: 0; white-space: nowrap; }
.py-hotbar .py-slot { flex-basis: 52px; width: 52px; align-content: center; padding: 0; background: rgb(255 255 255 / 0.08); }
.py-hotbar .py-slot[aria-pressed="true"] { background: rgb(255 255 255 / 0.2); color: #fff; box-shadow: inset 0 0 0 2px var(--accent); }
.py-hotbar button:not(.py-slot) + .py-slot, .py-block-mode { margin-left: 6px; }
.py-slot .py-thumbnail, .py-block-slots .py-thumbnail { display: block; width: 100%; aspect-ratio: 1; }
.py-hud:has(.py-hotbar) .py-hint { bottom: calc(var(--edge) + 108px); }
.py-paste { padding: 6px 16px; border-radius: 10px; background: var(--glass); text-align: center; overflow-wrap: anywhere; }
.py-paste small { display: block; color: #d5dae3; }

.py-tiles .py-block-name { padding: 0 2px; white-space: normal; line-height: 1.15; }
.py-block-slots { display: grid; grid-template-columns: repeat(4, 1fr); gap: 6px; }
.py-block-slots button { border-radius: 8px; background: var(--well); }
.py-block-slots button[aria-pressed="true"] { box-shadow: inset 0 0 0 2px var(--accent); }

.py-block-pads .py-pad { position: absolute; }
.py-block-pads .py-pad-reload { --size: 48px; right: 124px; bottom: 180px; }
[data-device="touch"] .py-hotbar { min-height: 44px; }

@container propyard (width < 940px) { [data-device="touch"] .py-hotbar button > span:not(.py-thumbnail) { display: none; } [data-device="touch"] .py-hotbar button { align-content: center; } }
@container propyard (width < 720px) { .py-hotbar button > span:not(.py-thumbnail) { display: none; } .py-hotbar button { flex-basis: 44px; align-content: center; } }
`;
