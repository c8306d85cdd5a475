import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DEGREE } from '../../core/math.ts';
import { Button, type ButtonName } from '../../sim/command.ts';
import { TOOLGUN_MODES } from '../../sim/tools/toolgun-modes.ts';
import { perform } from '../input/actions.ts';
import { readStick } from '../input/gamepad.ts';
import type { Session } from '../session.ts';
import { Icon } from './icons.tsx';

const RADIANS_PER_PIXEL = 0.3 * DEGREE;
/** In pixels. A finger that moves no further than `TAP_REACH` has tapped. */
const STICK_RADIUS = 48;
const TAP_REACH = 12;
/** In stick radii: pushing well past the rim sprints. */
const SPRINT_REACH = 1.7;
const NOTCHES_PER_TAP = 3;

interface Finger {
  id: number;
  startX: number;
  startY: number;
  x: number;
  y: number;
  dragged: boolean;
}

interface Gesture {
  down?(event: PointerEvent): void;
  move?(finger: Finger, x: number, y: number): void;
  up?(tapped: boolean): void;
}

/** Handlers that follow one finger from an element to wherever it lifts, or until the element goes. */
function useFinger(gesture: Gesture) {
  const finger = useRef<Finger | undefined>(undefined);
  const latest = useRef(gesture);
  latest.current = gesture;
  useLayoutEffect(() => () => finger.current && latest.current.up?.(false), []);

  function lift({ pointerId, type }: PointerEvent): void {
    if (finger.current?.id !== pointerId) return;
    const tapped = type === 'pointerup' && !finger.current.dragged;
    finger.current = undefined;
    gesture.up?.(tapped);
  }
  return {
    onPointerDown(event: PointerEvent) {
      if (finger.current) return;
      const { pointerId: id, clientX: x, clientY: y } = event;
      finger.current = { id, startX: x, startY: y, x, y, dragged: false };
      gesture.down?.(event);
    },
    onPointerMove({ pointerId, clientX: x, clientY: y }: PointerEvent) {
      const last = finger.current;
      if (last?.id !== pointerId) return;
      finger.current = {
        ...last,
        x,
        y,
        dragged: last.dragged || Math.hypot(x - last.startX, y - last.startY) > TAP_REACH,
      };
      gesture.move?.(finger.current, x - last.x, y - last.y);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
  };
}

function lookBy({ controls, settings }: Session): Gesture['move'] {
  const scale = RADIANS_PER_PIXEL * settings.lookScale;
  return (_, x, y) => controls.turn(-x * scale, -y * scale);
}

/** It centres itself wherever the thumb lands. */
function MoveStick({ session: { controls } }: { session: Session }) {
  const [base, setBase] = useState<{ left: number; top: number }>();
  const [knob, setKnob] = useState([0, 0]);
  const handlers = useFinger({
    down: ({ offsetX, offsetY }) => setBase({ left: offsetX, top: offsetY }),
    move({ x, y, startX, startY }) {
      const [across, down] = [(x - startX) / STICK_RADIUS, (y - startY) / STICK_RADIUS];
      const [right, back] = readStick(across, down);
      controls.pushStick(right, 0 - back);
      controls.press('Stick', Math.hypot(across, down) > SPRINT_REACH ? Button.sprint : 0);
      setKnob([right * STICK_RADIUS, back * STICK_RADIUS]);
    },
    up() {
      controls.pushStick(0, 0);
      controls.release('Stick');
      setBase(undefined);
      setKnob([0, 0]);
    },
  });
  return (
    <div class="py-move" {...handlers}>
      <div style={base && { left: `${base.left}px`, top: `${base.top}px` }}>
        <i style={{ translate: `${knob[0]}px ${knob[1]}px` }} />
      </div>
    </div>
  );
}

/** Dragging from it looks too. With `latches`, a tap leaves it down until the next, which frees the thumb. */
function HoldButton({
  session,
  name,
  label,
  latches = false,
}: {
  session: Session;
  name: ButtonName;
  label: string;
  latches?: boolean;
}) {
  const { controls } = session;
  const [down, setDown] = useState(false);
  const bit = Button[name];
  const handlers = useFinger({
    down() {
      controls.press(`Touch ${name}`, bit);
      setDown(true);
    },
    move: lookBy(session),
    up(tapped) {
      if (tapped && latches) controls.latched.value ^= bit;
      else controls.latched.value &= ~bit;
      controls.release(`Touch ${name}`);
      setDown(false);
    },
  });
  return (
    <button
      type="button"
      class={`py-pad py-pad-${name}`}
      aria-pressed={down || (controls.latched.value & bit) !== 0}
      {...handlers}
    >
      {label}
    </button>
  );
}

function TapButton(props: { label: string; class?: string; onTap(): void; children?: ComponentChildren }) {
  return (
    <button
      type="button"
      class={`py-pad ${props.class ?? ''}`}
      aria-label={props.label}
      onPointerUp={props.onTap}
      // Or the click that follows would land on the menu that this has opened.
      onTouchEnd={(event) => event.preventDefault()}
    >
      {props.children ?? props.label}
    </button>
  );
}

/** For each mode: fire, altfire and reload. */
const BLOCK_LABELS = {
  build: ['Break', 'Place', 'Pick'],
  select: ['First', 'Second', 'Clear'],
  prop: ['Make'],
  paste: ['Place', 'Turn', 'Cancel'],
};

function BlockButtons({ session }: { session: Session }) {
  const { mode, pasting } = session.status.value!.blocks;
  const [fire, altfire, reload] = BLOCK_LABELS[pasting ? 'paste' : mode];
  return (
    <div class="py-block-pads">
      <HoldButton session={session} name="fire" label={fire} />
      {altfire && <HoldButton session={session} name="altfire" label={altfire} />}
      {reload && <HoldButton session={session} name="reload" label={reload} />}
    </div>
  );
}

function ToolButtons({ session }: { session: Session }) {
  const { tool, mode, gripping, picked, seated, arms } = session.status.value!;
  const isPhysgun = tool === 'physgun';
  const hasAltfire = isPhysgun ? gripping : tool !== 'toolgun' || TOOLGUN_MODES[mode].altfire !== undefined;
  const reel = (notches: number) => () => session.controls.turnWheel(notches);
  if (tool === 'hands' || seated) return null;
  if (tool === 'blocks') return <BlockButtons session={session} />;
  return (
    <>
      <HoldButton
        session={session}
        name="fire"
        label={isPhysgun ? (gripping ? 'Drop' : 'Grab') : 'Fire'}
        latches={isPhysgun}
      />
      {hasAltfire && !arms.held && (
        <HoldButton session={session} name="altfire" label={isPhysgun ? 'Freeze' : 'Other'} />
      )}
      {(picked || (isPhysgun && !gripping)) && (
        <HoldButton session={session} name="reload" label={picked ? 'Cancel' : 'Unfreeze'} />
      )}
      {Boolean(arms.held?.magazine) && <HoldButton session={session} name="reload" label="Reload" />}
      {gripping && <TapButton label="Push" class="py-pad-push" onTap={reel(NOTCHES_PER_TAP)} />}
      {gripping && <TapButton label="Pull" class="py-pad-pull" onTap={reel(-NOTCHES_PER_TAP)} />}
    </>
  );
}

export function TouchControls({ session }: { session: Session }) {
  const { gripping, seated } = session.status.value!;
  const { spawn, tools } = session.allowed;
  const look = useFinger({ move: lookBy(session) });
  const corner = [
    {
      label: 'Camera',
      icon: 'camera',
      shown: !session.game.value!.simulation.rules.view.camera,
      act: () => perform(session, 'camera'),
    },
    { label: 'Undo', icon: 'undo', shown: spawn || tools, act: () => perform(session, 'undo') },
    { label: 'Spawn menu', icon: 'spawn', shown: spawn || tools, act: () => perform(session, 'spawnMenu') },
    { label: 'Pause', icon: 'pause', shown: true, act: () => session.show('pause') },
  ];
  return (
    <div class="py-touch">
      <div class="py-look" {...look} />
      <MoveStick session={session} />
      <HoldButton session={session} name="jump" label={seated ? 'Up' : 'Jump'} />
      <HoldButton session={session} name="crouch" label={seated ? 'Down' : 'Crouch'} />
      <HoldButton
        session={session}
        name="use"
        label={gripping ? 'Rotate' : seated ? 'Get out' : 'Use'}
        latches={gripping}
      />
      <ToolButtons session={session} />
      <nav>
        {corner
          .filter(({ shown }) => shown)
          .map(({ label, icon, act }) => (
            <TapButton key={label} label={label} onTap={act}>
              <Icon name={icon} />
            </TapButton>
          ))}
      </nav>
    </div>
  );
}
