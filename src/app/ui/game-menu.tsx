import { useEffect, useState } from 'preact/hooks';
import { registeredRules } from '../../sim/rules/registry.ts';
import type { Setting, Settings, SettingValue } from '../../sim/rules/settings.ts';
import type { World } from '../../world/world.ts';
import type { Session } from '../session.ts';
import { Sheet } from './dialog.tsx';
import { Choices, Slider } from './fields.tsx';
import { titleOf } from './world-chooser.tsx';

const GAMES = {
  deathmatch:
    'Fight bots, alone or in teams. Weapons and spawns are spread over this world, with all that you have built.',
  crypt: 'Enemies wait at this level’s markers. Slay its boss to open the exit.',
  sandbox: 'No rules, and every tool.',
};

type GameName = keyof typeof GAMES;

const hasEnemies = ({ entities }: World) => entities.some(({ type, name }) => type === 'marker' && name === 'boss');

async function settingsOf(name: GameName): Promise<Settings> {
  const source = registeredRules.get(name);
  return (typeof source === 'function' ? await source() : source).settings ?? {};
}

function Field({
  setting,
  value = setting.value,
  onChange,
}: {
  setting: Setting;
  value?: SettingValue;
  onChange(value: SettingValue): void;
}) {
  const { label } = setting;
  if ('choices' in setting)
    return <Choices label={label} choices={setting.choices} value={`${value}`} onChange={onChange} />;
  if ('min' in setting)
    return (
      <Slider step={1} {...setting} value={Number(value)} text={value === 0 ? 'None' : undefined} onChange={onChange} />
    );
  return (
    <Choices
      label={label}
      choices={['off', 'on']}
      value={value ? 'on' : 'off'}
      onChange={(word) => onChange(word === 'on')}
    />
  );
}

/** What was set last, for as long as the page is open. */
const remembered: Partial<Record<GameName, Record<string, SettingValue>>> = {};

/** Starts another game on the world in play. */
export function GameMenu({ session }: { session: Session }) {
  const { world } = session.game.value!.simulation;
  const [name, setName] = useState<GameName>('deathmatch');
  const [loaded, setLoaded] = useState<{ name: GameName; settings: Settings }>();
  const [, redraw] = useState({});
  useEffect(() => {
    settingsOf(name).then(
      (settings) => setLoaded({ name, settings }),
      (error) => session.fail(error),
    );
  }, [name]);
  const names = (Object.keys(GAMES) as GameName[]).filter((game) => game !== 'crypt' || hasEnemies(world));
  const change = (key: string, value: SettingValue) => {
    remembered[name] = { ...remembered[name], [key]: value };
    redraw({});
  };
  return (
    <Sheet title={`A game on ${titleOf(world.name)}`} onBack={() => session.back()}>
      <div class="py-game-settings py-scroll">
        <Choices label="Game" choices={names} value={name} onChange={(game) => setName(game)} />
        {Object.entries(loaded?.name === name ? loaded.settings : {}).map(([key, setting]) => (
          <Field key={key} setting={setting} value={remembered[name]?.[key]} onChange={(value) => change(key, value)} />
        ))}
      </div>
      <footer>
        <span>{GAMES[name]}</span>
        <button
          type="button"
          class="py-button py-primary"
          data-first={true}
          onClick={() => session.worlds.playRules({ ...remembered[name], name })}
        >
          Start
        </button>
      </footer>
    </Sheet>
  );
}
