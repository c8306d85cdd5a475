import { useLayoutEffect, useState } from 'preact/hooks';
import { QUALITIES, VIEW_DISTANCE } from '../../render/view-settings.ts';
import { lookOf } from '../../sim/world-origin.ts';
import {
  ACTION_GROUPS,
  ACTIONS,
  type Action,
  actionOn,
  DEFAULT_BINDINGS,
  isBindable,
  keyOf,
  rebind,
} from '../input/bindings.ts';
import { keyName } from '../input/key-names.ts';
import type { Session } from '../session.ts';
import { type Settings, WATERS } from '../settings.ts';
import { Sheet } from './dialog.tsx';
import { Choices, Slider } from './fields.tsx';

/** Takes the next key or mouse button before anything else sees it. Escape and a touch give undefined. */
function captureKey(onKey: (key: string | undefined) => void): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  // A key counts when it comes up, or Space would go on to press the focused button.
  let down: string | undefined;
  window.addEventListener(
    'keydown',
    (event) => {
      swallow(event);
      if (!event.repeat) down = event.code;
    },
    options,
  );
  window.addEventListener(
    'keyup',
    (event) => {
      swallow(event);
      if (event.code === down) onKey(down === 'Escape' ? undefined : keyOf(down));
    },
    options,
  );
  for (const type of ['mousedown', 'mouseup', 'contextmenu']) window.addEventListener(type, swallow, options);
  for (const type of ['click', 'auxclick'] as const) {
    window.addEventListener(
      type,
      (event) => {
        swallow(event);
        onKey((event as PointerEvent).pointerType === 'touch' || !event.isTrusted ? undefined : `Mouse${event.button}`);
      },
      options,
    );
  }
  return () => listening.abort();
}

function KeyList({ settings: { bindings }, say }: { settings: Settings; say(text: string): void }) {
  const [waiting, setWaiting] = useState<Action>();

  useLayoutEffect(() => {
    if (!waiting) return;
    say('Press a key or a mouse button. Escape cancels.');
    return captureKey((key) => {
      if (key !== undefined && !isBindable(key)) return say('That key is kept for the browser. Press another.');
      const other = key === undefined ? undefined : actionOn(bindings.value, key);
      if (key) bindings.value = rebind(bindings.value, waiting, key);
      const swapped = other && other !== waiting;
      say(swapped ? `“${ACTIONS[other][0]}” had that key, and is now on ${keyName(bindings.value[other])}.` : '');
      setWaiting(undefined);
    });
  }, [waiting]);

  return (
    <div class="py-keys">
      {Object.entries(ACTION_GROUPS).map(([title, group]) => (
        <div key={title}>
          <h3>{title}</h3>
          {(Object.keys(group) as Action[]).map((action) => (
            <button key={action} type="button" aria-pressed={waiting === action} onClick={() => setWaiting(action)}>
              {ACTIONS[action][0]} <kbd>{waiting === action ? 'Press a key' : keyName(bindings.value[action])}</kbd>
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

export function SettingsMenu({ session }: { session: Session }) {
  const { settings } = session;
  const { sensitivity, fov, volume, musicVolume, quality, viewDistance, bindings } = settings;
  const [message, say] = useState('');
  const game = session.game.value;
  const hasKeys = session.device.value !== 'touch';
  return (
    <Sheet title="Settings" onBack={() => session.back()}>
      <div class="py-scroll">
        <div class="py-settings">
          <Slider
            label="Sensitivity"
            min={0.2}
            max={12}
            step={0.1}
            value={sensitivity.value}
            onChange={(value) => (sensitivity.value = value)}
          />
          <Slider
            label="Field of view"
            min={60}
            max={130}
            step={1}
            value={fov.value}
            text={`${fov.value}°`}
            onChange={(value) => (fov.value = value)}
          />
          <Slider
            label="Volume"
            min={0}
            max={1}
            step={0.05}
            value={volume.value}
            text={`${Math.round(volume.value * 100)}%`}
            onChange={(value) => (volume.value = value)}
          />
          {game && lookOf(game.simulation.world).music.size > 0 && (
            <Slider
              label="Music"
              min={0}
              max={1}
              step={0.05}
              value={musicVolume.value}
              text={`${Math.round(musicVolume.value * 100)}%`}
              onChange={(value) => (musicVolume.value = value)}
            />
          )}
          <Choices
            label="Quality"
            choices={QUALITIES}
            value={quality.value}
            onChange={(value) => (quality.value = value)}
          />
          <Slider
            label="View distance"
            min={0}
            max={VIEW_DISTANCE.max}
            step={VIEW_DISTANCE.least}
            value={viewDistance.value}
            text={viewDistance.value > 0 ? `${viewDistance.value} m` : 'By quality'}
            onChange={(value) => (viewDistance.value = value)}
          />
          <Choices
            label="Water"
            choices={WATERS}
            value={settings.switches.value.waves ? 'waves' : 'classic'}
            onChange={(value) => settings.chooseWater(value)}
          />
        </div>
        {hasKeys && <KeyList settings={settings} say={say} />}
      </div>
      {hasKeys && (
        <footer>
          <button type="button" class="py-button" onClick={() => (bindings.value = DEFAULT_BINDINGS)}>
            Reset the keys
          </button>
          <span role="status">{message}</span>
        </footer>
      )}
    </Sheet>
  );
}
