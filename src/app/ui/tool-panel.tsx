import { TOOLGUN_MODES, type ToolSetting } from '../../sim/tools/toolgun-modes.ts';
import type { Action } from '../input/bindings.ts';
import { keyName } from '../input/key-names.ts';
import type { Session } from '../session.ts';
import { Choices, capitalize, Slider } from './fields.tsx';
import { Icon } from './icons.tsx';

const SWATCHES = {
  Red: '#e8553b',
  Orange: '#ffa630',
  Yellow: '#f7dc4f',
  Green: '#5fbf5a',
  Teal: '#2fb8b0',
  Blue: '#3f8fe0',
  Violet: '#8f6be0',
  Pink: '#f08fbf',
  Black: '#2b323f',
};
const SLIDER_STEPS = 100;

interface FieldProps {
  session: Session;
  setting: ToolSetting;
  value: number | string;
  set(value: number | string): void;
}

/** Forces span four powers of ten, so the slider is finer at its low end. */
function NumberField({ setting: { label, min = 0, max = 1 }, value, set }: FieldProps) {
  const share = Math.sqrt((Number(value) - min) / (max - min));
  const position = Math.round(share * SLIDER_STEPS);
  const valueAt = (step: number) => Number((min + (max - min) * (step / SLIDER_STEPS) ** 2).toPrecision(3));
  const onChange = (step: number) => set(Math.min(max, Math.max(min, valueAt(step))));
  return (
    <Slider
      label={label}
      min={0}
      max={SLIDER_STEPS}
      step={1}
      value={position}
      text={String(value)}
      onChange={onChange}
    />
  );
}

/** With `isPatient` a colour counts only once it is chosen, and not all those passed on the way. */
export function ColourField(props: Omit<FieldProps, 'session'> & { isPatient?: boolean }) {
  const {
    setting: { label },
    value,
    set,
    isPatient,
  } = props;
  return (
    <fieldset class="py-swatches" aria-label={label}>
      {Object.entries(SWATCHES).map(([name, colour]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          aria-pressed={colour === value}
          style={{ background: colour }}
          onClick={() => set(colour)}
        />
      ))}
      <input
        type="color"
        aria-label="Any colour"
        value={value}
        onInput={({ currentTarget }) => isPatient || set(currentTarget.value)}
        onChange={({ currentTarget }) => isPatient && set(currentTarget.value)}
      />
    </fieldset>
  );
}

function SettingField(props: FieldProps) {
  const { session, setting, value, set } = props;
  if (typeof setting.default === 'number') return <NumberField {...props} />;
  if (!setting.choices) return <ColourField {...props} />;
  const nameOf = (choice: string) => {
    const key = session.settings.bindings.value[choice as Action];
    return key ? keyName(key) : capitalize(choice);
  };
  return (
    <Choices label={setting.label} choices={setting.choices} value={String(value)} nameOf={nameOf} onChange={set} />
  );
}

/** Each with its icon. */
const OTHER_TOOLS = { clay: 'hands', beam: 'physgun' };

/** The tool gun's modes, and the settings of the one in hand. */
export function ToolPanel({ session }: { session: Session }) {
  const { tool, mode, toolSettings } = session.status.value!;
  const inHand = tool === 'toolgun' ? TOOLGUN_MODES[mode] : undefined;
  return (
    <aside class="py-tools py-scroll" aria-label="Tool gun">
      <h3>Tool gun</h3>
      <div class="py-modes">
        {Object.entries(TOOLGUN_MODES).map(([name, entry]) => (
          <button
            key={name}
            type="button"
            aria-pressed={entry === inHand}
            onClick={() => session.runNow(`tool ${name}`)}
          >
            <Icon name={name} />
            {entry.label}
          </button>
        ))}
      </div>
      <p>{inHand ? `${inHand.fire}.` : 'Pick a mode to take the tool gun.'}</p>
      {Object.entries(inHand?.settings ?? {}).map(([name, setting]) => (
        <SettingField
          key={name}
          session={session}
          setting={setting}
          value={toolSettings[name] ?? setting.default}
          set={(value) => session.runNow(`tool ${mode} ${name} ${value}`)}
        />
      ))}
      <h3>Other tools</h3>
      <div class="py-modes">
        {Object.entries(OTHER_TOOLS).map(([name, icon]) => (
          <button key={name} type="button" aria-pressed={tool === name} onClick={() => session.runNow(`give ${name}`)}>
            <Icon name={icon} />
            {capitalize(name)}
          </button>
        ))}
      </div>
    </aside>
  );
}
