import { FULL_HEALTH } from '../../sim/health.ts';
import { TOOLGUN_MODES } from '../../sim/tools/toolgun-modes.ts';
import { clayTools, perform, TOOLS } from '../input/actions.ts';
import type { Notices } from '../notices.ts';
import type { Session } from '../session.ts';
import type { Status } from '../status.ts';
import { Ammunition, HitMarks, KillFeed, SpreadCrosshair, WeaponList } from './combat-hud.tsx';
import { Bar, GamePanels, Plot, teamStyle } from './game-hud.tsx';
import { ControlsHint, keysFor, ToolHint } from './hints.tsx';
import { Hotbar, PasteCard } from './hotbar.tsx';
import { Icon } from './icons.tsx';
import { Speedometer } from './speedometer.tsx';

const LOW_HEALTH = 30;
const TOOL_NAMES = { physgun: 'Physgun', toolgun: 'Tool gun', hands: 'Hands', clay: 'Clay', beam: 'Beam' };

function Toolbar({ session, status }: { session: Session; status: Status }) {
  const { tool, mode } = status;
  const names = tool === 'blocks' ? TOOLS : [...TOOLS, ...clayTools(session)];
  return (
    <div class={tool === 'blocks' ? 'py-toolbar py-hotbar' : 'py-toolbar'} role="toolbar" aria-label="Tools">
      {names.map((name) => {
        const showsMode = name === 'toolgun' && tool === name;
        return (
          // Not a click, which a browser does not send while another finger is down.
          <button
            key={name}
            type="button"
            tabIndex={-1}
            aria-label={TOOL_NAMES[name]}
            aria-pressed={tool === name}
            onPointerDown={() => perform(session, name)}
          >
            {keysFor(session, name).map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
            <Icon name={showsMode ? mode : name} />
            <span>{showsMode ? TOOLGUN_MODES[mode].label : TOOL_NAMES[name]}</span>
          </button>
        );
      })}
      <Hotbar session={session} status={status} />
    </div>
  );
}

function Scores({ status: { rules, health, arms } }: { status: Status }) {
  return (
    <>
      {rules.stats?.map(({ label, value, team }, index) => (
        <p key={index} style={teamStyle(team)}>
          <small>{label}</small> {value}
        </p>
      ))}
      {(health !== FULL_HEALTH || arms.held) && (
        <p class={health <= LOW_HEALTH ? 'py-health py-failure' : 'py-health'}>
          <small>Health</small> {health}
          <i style={{ width: `${Math.min(health, FULL_HEALTH)}%` }} />
        </p>
      )}
    </>
  );
}

function News({ session, status: { rules, dead, blocks } }: { session: Session; status: Status }) {
  const banner =
    rules.banner ??
    (dead && !rules.result && !rules.table ? { title: 'You died', text: 'Back in a moment' } : undefined);
  return (
    <div class="py-news">
      {rules.goal && <p class="py-goal">{rules.goal}</p>}
      {rules.bar && <Bar {...rules.bar} />}
      {blocks.pasting && <PasteCard {...blocks.pasting} />}
      {banner && (
        <div class="py-banner" role="status">
          <h2>{banner.title}</h2>
          {banner.text && <p>{banner.text}</p>}
        </div>
      )}
      <NoticeList notices={session.notices} />
    </div>
  );
}

/** On touch, thumbs take the lower corners, so the ammunition and the weapons move out of them. */
function Frame({ session, status }: { session: Session; status: Status }) {
  const { arms, dead, rules, tool } = status;
  const isTouch = session.device.value === 'touch';
  const ammunition = arms.held && !dead && <Ammunition held={arms.held} />;
  const weapons = arms.owned.length > 0 && !dead && <WeaponList session={session} arms={arms} tool={tool} />;
  return (
    <div class="py-frame">
      <div class="py-scores">
        <Scores status={status} />
        {isTouch && ammunition}
      </div>
      <div class="py-middle">
        <div class="py-left">{rules.plot && <Plot plot={rules.plot} />}</div>
        <News session={session} status={status} />
        <div class="py-right">
          <KillFeed combat={session.combat} />
          {!isTouch && weapons}
        </div>
      </div>
      <div class="py-foot">
        {session.allowed.tools && <Toolbar session={session} status={status} />}
        {isTouch ? weapons : ammunition}
      </div>
    </div>
  );
}

export function NoticeList({ notices }: { notices: Notices }) {
  return (
    <div class="py-notices" aria-live="polite">
      {notices.shown.value.map(({ id, text, failed }) => (
        <output key={id} class={failed ? 'py-panel py-failure' : 'py-panel'} onAnimationEnd={() => notices.remove(id)}>
          {text}
        </output>
      ))}
    </div>
  );
}

export function DebugHud({ session }: { session: Session }) {
  const { rows = [], events = [] } = session.figures.shown.value ?? {};
  return (
    <section class="py-debug" aria-label="Debug figures">
      <pre>{rows.map(([label, value]) => label.padEnd(12) + value).join('\n')}</pre>
      {events.length > 0 && <pre>{events.join('\n')}</pre>}
    </section>
  );
}

export function Hud({ session }: { session: Session }) {
  const { settings, device, hurts, locked, lockRefused } = session;
  const status = session.status.value!;
  const { tools } = session.allowed;
  const aims = tools || (session.game.value!.simulation.rules.view.camera ?? settings.camera.value) === 'first';
  const { held } = status.arms;
  const needsClick = device.value === 'mouse' && lockRefused.value && !locked.value && !status.rules.result;
  return (
    <div class="py-hud">
      {hurts.value > 0 && <div key={hurts.value} class="py-hurt" />}
      {status.dead && <div class="py-dead" />}
      {held && !status.dead && <SpreadCrosshair spread={held.spread} fov={settings.fov.value} />}
      {aims && !held && !status.dead && (
        <div class={status.gripping || status.picked ? 'py-crosshair py-busy' : 'py-crosshair'} />
      )}
      {settings.hints.value && !status.dead && !needsClick && <ToolHint session={session} status={status} />}
      {settings.hints.value && !status.seated && <ControlsHint session={session} />}
      {status.run && !status.dead && <Speedometer run={status.run} />}
      <HitMarks combat={session.combat} />
      <Frame session={session} status={status} />
      <GamePanels session={session} hud={status.rules} isDead={status.dead} />
      {needsClick && <p class="py-tool-hint">Click to look around</p>}
    </div>
  );
}
