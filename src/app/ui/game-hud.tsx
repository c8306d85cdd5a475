import { useLayoutEffect, useState } from 'preact/hooks';
import { teamColor } from '../../assets/team-colors.ts';
import type { Hud, HudAction, HudPlot, HudResult, HudTable } from '../../sim/rules/hud.ts';
import { describeDeath } from '../combat-feed.ts';
import { keyOf } from '../input/bindings.ts';
import type { Session } from '../session.ts';

export const teamStyle = (team?: string) =>
  team ? { '--team': `#${teamColor(team).toString(16).padStart(6, '0')}` } : undefined;

export function runAction(session: Session, { run }: HudAction): void {
  session.runNow(run);
  session.play();
}

export function ScoreTable({ table: { title, columns, rows } }: { table: HudTable }) {
  return (
    <table class="py-table" aria-label="Scoreboard">
      <thead>
        <tr>
          {columns.map((column, n) => (
            <th key={n}>{n === 0 ? title : column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, team, style }, row) => (
          <tr key={row} class={style && `py-row-${style}`} style={teamStyle(team)}>
            {cells.map((cell, n) => (
              <td key={n}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Bar({ label, share }: NonNullable<Hud['bar']>) {
  return (
    <p class="py-bar">
      {label}
      <span>
        <i style={{ width: `${100 * share}%` }} />
      </span>
    </p>
  );
}

export function Plot({ plot: { title, points, reach, rings = [], notes = [] } }: { plot: HudPlot }) {
  const scale = 100 / reach;
  return (
    <figure class="py-plot">
      <figcaption>{title}</figcaption>
      <svg viewBox="-100 -100 200 200" role="img" aria-label={title}>
        {rings.map((radius) => (
          <circle key={radius} class="py-ring" r={radius * scale} />
        ))}
        <path d="M-100 0H100M0-100V100" />
        {points.map(([x, y], n) => (
          <circle
            key={n}
            class={n === points.length - 1 ? 'py-dot py-newest' : 'py-dot'}
            cx={x * scale}
            cy={-y * scale}
            r="3"
          />
        ))}
      </svg>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </figure>
  );
}

/** Enter takes the first, for a player whose hands are on the keys. */
function ResultButtons({ session, actions }: { session: Session; actions: readonly HudAction[] }) {
  const [first] = actions;
  useLayoutEffect(() => {
    session.freeMouse();
    const onKey = ({ code, target }: KeyboardEvent) =>
      code === 'Enter' && !(target as Element).closest('.py-result') && runAction(session, first);
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [first.run]);
  return (
    <nav>
      {actions.map((action, n) => (
        <button
          key={action.run}
          type="button"
          class={n === 0 ? 'py-button py-primary' : 'py-button'}
          onClick={() => runAction(session, action)}
        >
          {action.label}
        </button>
      ))}
    </nav>
  );
}

function Result({ session, result, table }: { session: Session; result: HudResult; table?: HudTable }) {
  const { title, text, isLoss, figures = [], actions = [] } = result;
  return (
    <section class={isLoss ? 'py-result py-loss' : 'py-result'} aria-label="Result">
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {figures.length > 0 && (
        <ul>
          {figures.map(({ label, value }) => (
            <li key={label}>
              <small>{label}</small> {value}
            </li>
          ))}
        </ul>
      )}
      {table && <ScoreTable table={table} />}
      {actions.length > 0 && <ResultButtons session={session} actions={actions} />}
    </section>
  );
}

/** Whether the scoreboard's key is down. With `claims`, it does not also move the focus, as Tab would. */
export function useScoresKey(session: Session, claims = false): boolean {
  const [isDown, setDown] = useState(false);
  const key = session.settings.bindings.value.scores;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onInput = (event: Event) => {
      const code = event instanceof KeyboardEvent ? keyOf(event.code) : `Mouse${(event as MouseEvent).button}`;
      const isOurs = () => event.target === document.body || session.root.contains(event.target as Node);
      if (code === key && claims && isOurs()) event.preventDefault();
      if (code === key || event.type === 'blur') setDown(event.type.endsWith('down'));
    };
    for (const type of ['keydown', 'keyup', 'mousedown', 'mouseup', 'blur'])
      window.addEventListener(type, onInput, { signal: listening.signal });
    return () => listening.abort();
  }, [key, claims]);
  return isDown;
}

/** The result, or the scoreboard. The dead see the scoreboard while they wait. */
export function GamePanels({ session, hud, isDead }: { session: Session; hud: Hud; isDead: boolean }) {
  const { table, result } = hud;
  const wantsTable = useScoresKey(session, table !== undefined) || isDead;
  const death = isDead && session.combat.death.value;
  return (
    <>
      {result && <Result session={session} result={result} table={table} />}
      {!result && table && wantsTable && (
        <section class="py-result py-standings">
          {death && <h3>{describeDeath(death)}</h3>}
          <ScoreTable table={table} />
        </section>
      )}
    </>
  );
}
