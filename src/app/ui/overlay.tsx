import type { JSX } from 'preact';
import type { Menu, Session } from '../session.ts';
import { CheckMenu } from './check-menu.tsx';
import { ConsolePanel } from './console-panel.tsx';
import { GameMenu } from './game-menu.tsx';
import { DebugHud, Hud, NoticeList } from './hud.tsx';
import {
  DownloadButton,
  EditorMenu,
  MissingMenu,
  NeededFileMenu,
  PauseMenu,
  ReadyCover,
  ScoresMenu,
  StartScreen,
  WorldsMenu,
} from './menus.tsx';
import { LoadingBar, Problem } from './notices.tsx';
import { SettingsMenu } from './settings-menu.tsx';
import { SpawnMenu } from './spawn-menu.tsx';
import { STYLES } from './styles/index.ts';
import { TouchControls } from './touch-controls.tsx';
import { WeaponMenu } from './weapon-menu.tsx';

const MENUS: Record<Menu, (props: { session: Session }) => JSX.Element> = {
  start: StartScreen,
  ready: ReadyCover,
  pause: PauseMenu,
  worlds: WorldsMenu,
  settings: SettingsMenu,
  missing: MissingMenu,
  check: CheckMenu,
  spawn: SpawnMenu,
  editor: EditorMenu,
  game: GameMenu,
  scores: ScoresMenu,
  weapon: WeaponMenu,
};

const EDITOR_DROPS = {
  level: 'Rules, or a Tiled or LDtk map with its tilesets and images.',
  shape: 'A shape file, or PNG pictures for its textures.',
};

function Problems({ session }: { session: Session }) {
  const { game, problem } = session;
  const { failure } = session.saves;
  return (
    <div class="py-problems">
      {problem.value && <Problem text={problem.value} onDismiss={() => (problem.value = undefined)} />}
      {failure.value && (
        <Problem text={failure.value} onDismiss={() => (failure.value = undefined)}>
          {game.value && !session.isPlaying && <DownloadButton session={session} />}
        </Problem>
      )}
    </div>
  );
}

/** Everything that is drawn over the canvas. */
export function Overlay({ session }: { session: Session }) {
  const { game, consoleOpen, dragging, device, settings, hud, isPlaying } = session;
  const { loading, waiting } = session.worlds;
  const menu = session.menu.value ?? (game.value ? undefined : 'ready');
  const mode = session.mode.value;
  const takesPart = isPlaying && !game.value?.replay;
  const OpenMenu = waiting.value ? NeededFileMenu : menu && (mode?.menus?.[menu] ?? MENUS[menu]);
  return (
    <div data-device={device.value}>
      <style>{STYLES}</style>
      {game.value && (
        <button type="button" class="py-backdrop" tabIndex={-1} aria-hidden="true" onClick={() => session.play()} />
      )}
      {takesPart && device.value === 'touch' && <TouchControls session={session} />}
      {takesPart && hud && <Hud session={session} />}
      {takesPart && hud && game.value?.recording.value && <p class="py-recording">Recording</p>}
      {mode && <mode.Layer session={session} />}
      {game.value && settings.debug.value && !session.isPaused && <DebugHud session={session} />}
      {OpenMenu && !consoleOpen.value && <OpenMenu session={session} />}
      {hud && !takesPart && <NoticeList notices={session.notices} />}
      {loading.value && <LoadingBar progress={loading.value} />}
      {!consoleOpen.value && <Problems session={session} />}
      {consoleOpen.value && <ConsolePanel model={session.console} />}
      {dragging.value && (
        <div class="py-drop">
          <strong>{mode?.refusesFiles ? 'Not while you are in a room' : 'Drop to open'}</strong>
          <span>
            {menu === 'editor'
              ? EDITOR_DROPS[session.editors.shown.value]
              : 'A map, a save, a replay, a model, a voxel build, a world file, an add-on or a game’s folder.'}{' '}
            Nothing is uploaded.
          </span>
        </div>
      )}
    </div>
  );
}
