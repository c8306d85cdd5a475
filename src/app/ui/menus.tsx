import { useState } from 'preact/hooks';
import { baseName } from '../../core/files.ts';
import { pickedFolder } from '../loading/given-folders.ts';
import { downloadSave } from '../saves/download.ts';
import { startRecording, stopRecording } from '../saves/recording.ts';
import type { Menu, Session } from '../session.ts';
import { Dialog, Sheet } from './dialog.tsx';
import { OpenButton } from './fields.tsx';
import { runAction, ScoreTable } from './game-hud.tsx';
import { Wordmark } from './wordmark.tsx';
import { titleOf, WorldChooser } from './world-chooser.tsx';

interface Props {
  session: Session;
}

export function MenuButton({ session, menu, label }: Props & { menu: Menu; label: string }) {
  return (
    <button type="button" class={`py-button py-to-${menu}`} onClick={() => session.show(menu)}>
      {label}
    </button>
  );
}

export function MissingButton({ session }: Props) {
  const count = session.game.value?.view.missing.length ?? 0;
  const label = `${count} missing ${count === 1 ? 'asset' : 'assets'}`;
  return count > 0 ? <MenuButton session={session} menu="missing" label={label} /> : null;
}

function OpenFile({ session }: Props) {
  return <OpenButton onFiles={(files) => session.worlds.openFiles(files)}>Open a file…</OpenButton>;
}

function MountFolder({ session }: Props) {
  const mount = (files: File[]) => files.length > 0 && session.worlds.openFiles([], [pickedFolder(files)]);
  return (
    <OpenButton folder onFiles={mount}>
      Mount a game…
    </OpenButton>
  );
}

function EditorButton({ session, label = 'Level editor' }: Props & { label?: string }) {
  return (
    <button type="button" class="py-button py-to-editor" onClick={() => session.editors.openLevel()}>
      {label}
    </button>
  );
}

function ShapeEditorButton({ session }: Props) {
  return (
    <button type="button" class="py-button py-to-editor" onClick={() => session.editors.openShape()}>
      Shape editor
    </button>
  );
}

/** Only the built page has the labs beside it, and says so. An embedding one does not. */
function LabsLink() {
  const href = document.querySelector<HTMLMetaElement>('meta[name="propyard-labs"]')?.content;
  return href ? (
    <a class="py-button" href={href} style="color: inherit; text-decoration: none">
      Labs
    </a>
  ) : null;
}

export function EditorMenu({ session }: Props) {
  const shapes = session.editors.shape.value;
  if (session.editors.shown.value === 'shape' && shapes) return <shapes.Screen editor={shapes.model} />;
  const editor = session.editors.shown.value === 'level' && session.editors.level.value;
  return editor ? <editor.Screen editor={editor.model} /> : <div class="py-cover py-empty py-blocking" />;
}

export function StartScreen({ session }: Props) {
  return (
    <Dialog label="Propyard" class="py-start py-scroll" modal={false}>
      <div>
        <header>
          <Wordmark />
          {session.invitation && (
            <button type="button" class="py-button py-primary" onClick={() => session.join().catch(() => {})}>
              Back to the room
            </button>
          )}
          <EditorButton session={session} />
          <ShapeEditorButton session={session} />
          <LabsLink />
          <OpenFile session={session} />
          <MountFolder session={session} />
          <MenuButton session={session} menu="settings" label="Settings" />
        </header>
        <WorldChooser session={session} />
        <p>Drop a Source map, a game’s folder, a world file or a save anywhere. Nothing is uploaded.</p>
      </div>
    </Dialog>
  );
}

export const INVITATIONS = { mouse: 'Click to play', touch: 'Tap to play', gamepad: 'Press A to play' };

/** Over a world that has just opened, and before there is one. A click anywhere else falls through and plays. */
export function ReadyCover({ session }: Props) {
  const game = session.game.value;
  const isOpen = session.hasStartScreen.value;
  const isReady = game !== undefined && !session.worlds.loading.value;
  return (
    <Dialog key={isReady} label="Ready" class={game ? 'py-cover' : 'py-cover py-empty'} modal={false}>
      <header>
        <Wordmark />
        <MissingButton session={session} />
        {isOpen && game?.isAlone && game.simulation.world.layers.some(({ layer }) => layer.assets) && (
          <MenuButton session={session} menu="check" label="Check" />
        )}
        {isOpen && isReady && game.isAlone && <MenuButton session={session} menu="game" label="Deathmatch" />}
        {isOpen && <MenuButton session={session} menu="worlds" label="Worlds" />}
        {isOpen ? <OpenFile session={session} /> : <MenuButton session={session} menu="settings" label="Settings" />}
      </header>
      {isReady && (
        <div class="py-centre">
          <h1>{titleOf(game.simulation.world.name)}</h1>
          <button type="button" class="py-button py-primary" data-first={true} onClick={() => session.play()}>
            {game.replay ? 'Watch the recording' : INVITATIONS[session.device.value]}
          </button>
          {isOpen && session.device.value === 'mouse' && <p>or drop a map, a model or a save anywhere</p>}
        </div>
      )}
    </Dialog>
  );
}

/** What the game's rules offer in a menu. */
export function GameButtons({ session }: Props) {
  const { rules, arms } = session.status.value!;
  return (
    <>
      {(rules.result?.actions ?? rules.actions)?.map((action) => (
        <button key={action.run} type="button" class="py-button" onClick={() => runAction(session, action)}>
          {action.label}
        </button>
      ))}
      {rules.table && <MenuButton session={session} menu="scores" label="Scores" />}
      {(rules.tunesWeapons || (arms.held && session.allowed.tools)) && (
        <MenuButton session={session} menu="weapon" label="Tune the weapon" />
      )}
    </>
  );
}

/** For touch and gamepads, which have no key to hold. */
export function ScoresMenu({ session }: Props) {
  const table = session.status.value?.rules.table;
  return (
    <Sheet title="Scores" onBack={() => session.back()}>
      <div class="py-scroll">{table && <ScoreTable table={table} />}</div>
    </Sheet>
  );
}

function RecordButton({ session }: Props) {
  const isRecording = session.game.value?.recording.value !== undefined;
  return (
    <button type="button" class="py-button" onClick={() => (isRecording ? stopRecording : startRecording)(session)}>
      {isRecording ? 'Stop and download the replay' : 'Record a replay'}
    </button>
  );
}

export function PauseMenu({ session }: Props) {
  const isOpen = session.hasStartScreen.value;
  const [saved, setSaved] = useState(false);
  const { simulation } = session.game.value!;
  return (
    <Dialog label="Paused" class="py-pause">
      <div class="py-scroll">
        <Wordmark />
        <h1>{titleOf(simulation.world.name)}</h1>
        <p role="status">
          {session.contextLost.value
            ? 'The graphics were lost. Waiting for them to return…'
            : saved
              ? 'Saved in this browser.'
              : 'Paused'}
        </p>
        <nav>
          <button type="button" class="py-button py-primary" onClick={() => session.play()}>
            Resume
          </button>
          {session.worlds.isFromEditor && <EditorButton session={session} label="Back to the editor" />}
          <GameButtons session={session} />
          {isOpen && <MenuButton session={session} menu="game" label="Deathmatch, other games" />}
          {isOpen && <MenuButton session={session} menu="worlds" label="Worlds" />}
          <MenuButton session={session} menu="settings" label="Settings" />
          {isOpen && (
            <>
              <button type="button" class="py-button" onClick={() => session.saves.save().then(setSaved)}>
                Save
              </button>
              <DownloadButton session={session} />
              <RecordButton session={session} />
            </>
          )}
          {isOpen && session.allowed.spawn && <ShapeEditorButton session={session} />}
          {isOpen && session.allowed.noclip && <MenuButton session={session} menu="check" label="Check this world" />}
          <MissingButton session={session} />
        </nav>
      </div>
    </Dialog>
  );
}

export function DownloadButton({ session }: Props) {
  const download = () => downloadSave(session.game.value!.simulation).catch((error) => session.fail(error));
  return (
    <button type="button" class="py-button" onClick={download}>
      Download the save
    </button>
  );
}

export function WorldsMenu({ session }: Props) {
  return (
    <Sheet title="Worlds" onBack={() => session.back()}>
      <div class="py-scroll">
        <WorldChooser session={session} />
      </div>
      <footer>
        <OpenFile session={session} />
        <MountFolder session={session} />
        <span>A map, a world file, a save, a model, an add-on or a game’s folder</span>
        <EditorButton session={session} />
      </footer>
    </Sheet>
  );
}

export function MissingMenu({ session }: Props) {
  return (
    <Sheet title="Missing assets" onBack={() => session.back()}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="py-missing py-scroll" tabIndex={0}>
        <p>
          This world uses files that it does not carry, so stand-ins are drawn. Drop the game’s folder or VPKs here, or
          start with <code>--mount</code> and the game’s folder. That will not help a file that has a note beside it.
        </p>
        <ul>
          {session.game.value?.view.missing.map(({ kind, path, problem }) => (
            <li key={`${kind} ${path}`}>
              <span>{kind}</span>
              <span>
                {path}
                {problem && <em>{problem}</em>}
              </span>
            </li>
          ))}
        </ul>
      </div>
      <footer>
        <MountFolder session={session} />
      </footer>
    </Sheet>
  );
}

export function NeededFileMenu({ session }: Props) {
  const { error, refused } = session.worlds.waiting.value!;
  const { name, size, hash } = error.needed;
  return (
    <Sheet title="This save needs a file" narrow onBack={() => session.worlds.cancel()}>
      <div class="py-needed py-scroll" role="alert">
        <b>{baseName(name)}</b>
        <code>
          {size.toLocaleString()} bytes, SHA-256 {hash.slice(0, 12)}…
        </code>
        <p>
          {error.changed ? 'The file of that name has changed since the save was made.' : 'It is not in this browser.'}{' '}
          Drop the one that the save was made with, and the game goes on.
        </p>
        {refused && <p class="py-failure">{refused} is not that file: its contents differ.</p>}
      </div>
      <footer>
        <OpenButton onFiles={(files) => session.worlds.openFiles(files)}>Choose the file…</OpenButton>
      </footer>
    </Sheet>
  );
}
