export const TOUCH = `
.py-touch { position: absolute; inset: 0 env(safe-area-inset-right) 0 env(safe-area-inset-left); -webkit-touch-callout: none; }
.py-touch, .py-touch *, .py-toolbar * { touch-action: none; }
.py-look { position: absolute; inset: 0; }
.py-move { position: absolute; inset: 25% 60% 0 0; }
.py-move div {
  position: absolute; top: calc(100% - 92px); left: min(104px, 50%); display: grid; place-items: center; width: 116px; height: 116px; margin: -58px;
  border: 2px solid rgb(255 255 255 / 0.4); border-radius: 50%; background: rgb(17 21 28 / 0.25); pointer-events: none;
}
.py-move i { width: 52px; height: 52px; border-radius: 50%; background: rgb(255 255 255 / 0.6); }
.py-pad {
  display: grid; place-items: center; width: var(--size, 56px); height: var(--size, 56px);
  border: 1.5px solid rgb(255 255 255 / 0.4); border-radius: 50%; background: rgb(17 21 28 / 0.5); font-size: 11px; font-weight: 700;
}
.py-pad:is([aria-pressed="true"], :active) { border-color: var(--accent); background: var(--accent); color: var(--ink); }
.py-touch > .py-pad { position: absolute; }
.py-pad-jump { --size: 72px; right: 18px; bottom: 22px; font-size: 13px; }
.py-pad-crouch { right: 102px; bottom: 14px; }
.py-pad-fire { --size: 80px; right: 88px; bottom: 86px; font-size: 14px; }
.py-pad-use { right: 18px; bottom: 112px; }
.py-pad-altfire, .py-pad-reload { --size: 64px; right: 40px; bottom: 178px; }
.py-pad-reload { font-size: 10px; }
.py-pad-push { --size: 46px; right: 124px; bottom: 180px; }
.py-pad-pull { --size: 46px; right: 176px; bottom: 140px; }
.py-touch nav { --size: 44px; position: absolute; top: var(--edge); right: var(--edge); display: flex; gap: 8px; }
[data-device="touch"] .py-toolbar { pointer-events: auto; }
[data-device="touch"] .py-debug { right: auto; left: var(--edge); font-size: 10px; line-height: 1.3; }
`;
