import { useState } from 'preact/hooks';
import { findWeapon } from '../../sim/weapons/armory.ts';
import { type Weapon, weaponToYaml } from '../../world/weapon-definition.ts';
import { downloadText } from '../saves/download.ts';
import type { Session } from '../session.ts';
import { Dialog } from './dialog.tsx';
import { Choices, Slider } from './fields.tsx';
import { DIAL_GROUPS } from './weapon-numbers.ts';

function Figures({ weapon }: { weapon: Readonly<Weapon> }) {
  const { damage, chest, pellets, blastDamage, kind, interval } = weapon;
  const each = (damage * chest + (kind === 'projectile' ? blastDamage : 0)) * pellets;
  const shots = Math.ceil(100 / each);
  return (
    <p>
      {each > 0
        ? `${Math.round(each / interval)} damage a second. ${shots} to the chest ${shots === 1 ? 'kills' : `kill, in ${((shots - 1) * interval).toFixed(2)} s`}.`
        : 'It does no harm.'}
    </p>
  );
}

/** The numbers of the weapon in hand. Each change is a console line, so saves, recordings and servers have it too. */
export function WeaponMenu({ session }: { session: Session }) {
  const { simulation } = session.game.value!;
  const { tool, arms } = session.status.value!;
  const [showsYaml, setShowsYaml] = useState(false);
  const [, redraw] = useState({});
  const weapon = findWeapon(simulation, tool) ?? findWeapon(simulation, 'rifle')!;
  const { name } = weapon;
  const run = (line: string) => {
    session.runNow(line);
    redraw({});
  };
  const set = (key: string) => (value: number | string) => run(`weapon ${name} ${key} ${value}`);
  return (
    <Dialog label="Weapon numbers" class="py-tuner py-panel">
      <header>
        <h2>{weapon.label}</h2>
        <button type="button" class="py-button py-primary" onClick={() => session.play()}>
          Shoot
        </button>
        <Figures weapon={weapon} />
      </header>
      <div class="py-scroll">
        {arms.owned.length > 1 && (
          <Choices
            label="Weapon"
            choices={arms.owned.map((owned) => owned.name)}
            value={name}
            onChange={(chosen) => run(`equip ${chosen}`)}
          />
        )}
        {showsYaml && <pre>{weaponToYaml(weapon)}</pre>}
        {!showsYaml && (
          <>
            <Choices
              label="Trigger"
              choices={['true', 'false']}
              nameOf={(word) => (word === 'true' ? 'Automatic' : 'Single')}
              value={`${weapon.automatic}`}
              onChange={set('automatic')}
            />
            <Choices
              label="Shape of spread"
              choices={['gaussian', 'disc']}
              value={weapon.spreadShape}
              onChange={set('spreadShape')}
            />
            {DIAL_GROUPS.filter(({ kinds }) => kinds?.includes(weapon.kind) ?? true).flatMap(({ title, dials }) => [
              <h3 key={title}>{title}</h3>,
              ...dials.map(([key, label, min, max, step, unit = '']) => (
                <Slider
                  key={key}
                  {...{ label, min, max, step }}
                  value={weapon[key]}
                  text={`${weapon[key]}${unit}`}
                  onChange={set(key)}
                />
              )),
            ])}
          </>
        )}
      </div>
      <footer>
        <button type="button" class="py-button" onClick={() => run(`weapon ${name} reset`)}>
          Reset
        </button>
        <button type="button" class="py-button" onClick={() => setShowsYaml(!showsYaml)}>
          {showsYaml ? 'Show sliders' : 'Show YAML'}
        </button>
        <button
          type="button"
          class="py-button"
          onClick={() => downloadText(`${name}.weapon.yaml`, weaponToYaml(weapon))}
        >
          Download YAML
        </button>
      </footer>
    </Dialog>
  );
}
