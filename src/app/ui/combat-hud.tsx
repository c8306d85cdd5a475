import { teamColor } from '../../assets/team-colors.ts';
import { DEGREE } from '../../core/math.ts';
import type { CombatFeed, Fighter } from '../combat-feed.ts';
import { weaponKey } from '../input/actions.ts';
import type { Session } from '../session.ts';
import type { ArmsStatus } from '../status.ts';
import { keysFor } from './hints.tsx';

/** Its gap is the cone that the next shot stays in, as wide as the picture shows it. */
export function SpreadCrosshair({ spread, fov }: { spread: number; fov: number }) {
  const share = Math.tan(spread) / (0.75 * Math.tan((fov * DEGREE) / 2));
  return (
    <div class="py-spread" style={{ '--gap': `${(50 * share).toFixed(2)}cqh` }}>
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Ammunition({ held }: { held: NonNullable<ArmsStatus['held']> }) {
  const { label, magazine, loaded, reserve, reload } = held;
  return (
    <p class={magazine > 0 && loaded <= magazine / 4 ? 'py-ammo py-failure' : 'py-ammo'}>
      <small>{reload === undefined ? label : 'Reloading'}</small>
      {magazine > 0 && (
        <>
          <b>{loaded}</b> / {reserve}
          <i style={{ width: `${100 * (reload ?? Math.min(1, loaded / magazine))}%` }} />
        </>
      )}
    </p>
  );
}

export function WeaponList({ session, arms, tool }: { session: Session; arms: ArmsStatus; tool: string }) {
  return (
    <div class="py-weapons" role="toolbar" aria-label="Weapons">
      {arms.owned.map(({ name, label, slot, isEmpty }) => {
        const key = weaponKey(session, slot);
        return (
          <button
            key={name}
            type="button"
            tabIndex={-1}
            class={isEmpty ? 'py-spent' : undefined}
            aria-pressed={tool === name}
            onPointerDown={() => session.controls.run(`equip ${name}`)}
          >
            <span>{label}</span>
            {key && keysFor(session, key).map((text) => <kbd key={text}>{text}</kbd>)}
          </button>
        );
      })}
    </div>
  );
}

function Name({ name, team, isMe }: Fighter) {
  const style = team === '' ? undefined : { '--team': `#${teamColor(team).toString(16).padStart(6, '0')}` };
  return (
    <b class={isMe ? 'py-me' : undefined} style={style}>
      {name}
    </b>
  );
}

/** Hit markers, and where a wound came from. */
export function HitMarks({ combat }: { combat: CombatFeed }) {
  const [hit, threat] = [combat.hit.value, combat.threat.value];
  return (
    <>
      {hit && <div key={`hit ${hit.id}`} class={`py-hit py-hit-${hit.kind}`} />}
      {threat && <div key={`threat ${threat.id}`} class="py-threat" style={{ rotate: `${threat.angle}rad` }} />}
    </>
  );
}

export function KillFeed({ combat }: { combat: CombatFeed }) {
  return (
    <ol class="py-kills" aria-label="Kills">
      {combat.kills.value.map(({ id, killer, victim, cause, isHeadshot }) => (
        <li key={id} onAnimationEnd={() => combat.forget(id)}>
          <Name {...(killer ?? victim)} />{' '}
          <span>
            {killer
              ? `${cause || 'killed'}${isHeadshot ? ', headshot' : ''}`
              : `died${cause && `: ${cause.toLowerCase()}`}`}
          </span>{' '}
          {killer && <Name {...victim} />}
        </li>
      ))}
    </ol>
  );
}
