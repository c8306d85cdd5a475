import type { ReadonlySignal } from '@preact/signals';
import { useRef, useState } from 'preact/hooks';
import { nickOf } from '../../sim/weapons/identity.ts';
import type { ChatLog } from '../chat-log.ts';
import type { Session } from '../session.ts';
import { ChatLines } from '../ui/chat-lines.tsx';
import { HitMarks, KillFeed } from '../ui/combat-hud.tsx';
import { ScoreTable, useScoresKey } from '../ui/game-hud.tsx';
import { HintList } from '../ui/hints.tsx';
import { Icon } from '../ui/icons.tsx';
import { type NameTag, NameTags } from '../ui/name-tags.tsx';
import { type Replay, SPEEDS } from './replay.ts';
import { REPLAY_STYLES } from './styles.ts';

/** Of the view's turn, for each pixel that it is dragged. */
const RADIANS_PER_PIXEL = 0.004;
/** Milliseconds. */
const SLOW_SEEK = 100;

interface Props {
  session: Session;
  replay: Replay;
  chat: ChatLog;
  tags: ReadonlySignal<readonly NameTag[]>;
  time: ReadonlySignal<number>;
}

function clockOf(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** The mouse stays free for the timeline, so the view is turned by dragging. A second finger flies. */
function DragToLook({ session: { controls, settings }, replay }: Props) {
  const pointers = useRef(new Map<number, PointerEvent>()).current;
  function move(event: PointerEvent): void {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const turn = RADIANS_PER_PIXEL * settings.lookScale;
    replay.follow(0);
    if (event.isPrimary) controls.turn((last.clientX - event.clientX) * turn, (last.clientY - event.clientY) * turn);
  }
  function press(event: PointerEvent): void {
    (event.target as Element).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    controls.pushStick(0, pointers.size > 1 ? 1 : 0);
  }
  function release({ pointerId }: PointerEvent): void {
    pointers.delete(pointerId);
    controls.pushStick(0, 0);
  }
  return <div class="py-drag" onPointerDown={press} onPointerMove={move} onLostPointerCapture={release} />;
}

/** Going back plays the recording from its start, so where that is slow it waits for the end of the drag. */
function Timeline({ replay, time }: Props) {
  const { duration } = replay.playback;
  const [wanted, setWanted] = useState<number>();
  const isSlow = useRef(false);
  const shown = wanted ?? time.value;
  function seek(seconds: number): void {
    const started = performance.now();
    replay.seek(seconds);
    isSlow.current = performance.now() - started > SLOW_SEEK;
    setWanted(undefined);
  }
  return (
    <>
      <time>{clockOf(shown)}</time>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clockOf(shown)}
        max={duration}
        step="any"
        value={shown}
        style={{ '--played': `${(100 * shown) / (duration || 1)}%` }}
        onInput={({ currentTarget }) => (isSlow.current ? setWanted : seek)(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => isSlow.current && seek(currentTarget.valueAsNumber)}
        onBlur={() => setWanted(undefined)}
      />
      <time class="py-quiet">{clockOf(duration)}</time>
    </>
  );
}

function Chooser(props: { label: string; value: number; choices: [number, string][]; onChange(value: number): void }) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={({ currentTarget }) => {
        props.onChange(Number(currentTarget.value));
        currentTarget.blur();
      }}
    >
      {props.choices.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

function CameraChooser({ replay, time }: Props) {
  // Players come and go with the time.
  time.value;
  const choices = replay.players.map((player): [number, string] => [player.id, nickOf(player)]);
  return (
    <Chooser
      label="Camera"
      value={replay.followed.value}
      choices={[[0, 'Free camera'], ...choices]}
      onChange={(id) => replay.follow(id)}
    />
  );
}

function Scores({ session, replay, time }: Props) {
  time.value;
  const [first] = replay.players;
  const table = useScoresKey(session) && first && replay.simulation.hud(replay.followed.value || first.id).table;
  if (!table) return null;
  return (
    <section class="py-result py-standings">
      <ScoreTable table={table} />
    </section>
  );
}

export function ReplayScreen(props: Props) {
  const { session, replay, chat, tags } = props;
  const isFollowing = replay.followed.value !== 0;
  const isRunning = replay.isRunning.value;
  if (session.menu.value || !session.hud) return null;
  return (
    <>
      <style>{REPLAY_STYLES}</style>
      <DragToLook {...props} />
      <NameTags tags={tags} />
      <div class="py-hud">
        {isFollowing && session.settings.camera.value === 'first' && <div class="py-crosshair" />}
        <HitMarks combat={session.combat} />
        <KillFeed combat={session.combat} />
        <Scores {...props} />
        {session.settings.hints.value && (
          <HintList
            session={session}
            class="py-hint py-replay-hint"
            hints={[
              ['jump', isRunning ? 'Pause' : 'Play'],
              ['driveRight', 'Skip'],
              ['driveForward', 'Faster'],
              ['use', 'Next player'],
              ['move', 'Fly; drag to look'],
              ['camera', isFollowing ? 'From behind' : undefined],
              ['hints', 'Hide hints'],
            ]}
          />
        )}
      </div>
      <div class="py-chat">
        <ChatLines log={chat} />
      </div>
      <section class="py-timeline py-panel" aria-label="Replay">
        <button
          type="button"
          class="py-primary"
          aria-label={isRunning ? 'Pause' : 'Play'}
          onClick={() => replay.toggle()}
        >
          <Icon name={isRunning ? 'pause' : 'play'} />
        </button>
        <Timeline {...props} />
        <Chooser
          label="Speed"
          value={replay.speed.value}
          choices={SPEEDS.map((speed) => [speed, `${speed}×`])}
          onChange={(speed) => (replay.speed.value = speed)}
        />
        <CameraChooser {...props} />
        <button type="button" aria-label="Menu" onClick={() => session.show('pause')}>
          <Icon name="menu" />
        </button>
      </section>
    </>
  );
}
