import { TOOLGUN_MODES } from '../../sim/tools/toolgun-modes.ts';
import type { Action } from '../input/bindings.ts';
import { padButtonName } from '../input/gamepad.ts';
import { keyName } from '../input/key-names.ts';
import type { Session } from '../session.ts';
import type { BlocksStatus, Status } from '../status.ts';
import { blockLabel } from './block-labels.ts';

type Input = Action | 'move' | 'wheel' | 'pause';
type Hint = readonly [input: Input, does: string | undefined];

/** None where the device in use has nothing for it. */
export function keysFor({ device, settings, status }: Session, input: Input): string[] {
  if (device.value === 'touch') return [];
  if (device.value === 'gamepad' && input === 'wheel' && status.value?.tool === 'blocks') return ['←', '→'];
  if (device.value === 'gamepad') return input === 'move' ? ['Left stick'] : [padButtonName(input) ?? []].flat();
  if (input === 'wheel' || input === 'pause') return [input === 'wheel' ? 'Wheel' : 'Esc'];
  const actions: Action[] = input === 'move' ? ['forward', 'left', 'back', 'right'] : [input];
  return actions.map((action) => keyName(settings.bindings.value[action]));
}

export function HintList({ session, hints, class: name }: { session: Session; hints: readonly Hint[]; class: string }) {
  const rows = hints.map(([input, does]) => ({ keys: keysFor(session, input), does }));
  return (
    <dl class={name}>
      {rows
        .filter(({ keys, does }) => does && keys.length > 0)
        .map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
    </dl>
  );
}

function blockHints({ mode, hotbar, slot, selected, pasting }: BlocksStatus): Hint[] {
  if (pasting)
    return [
      ['fire', 'Place'],
      ['altfire', 'Turn'],
      ['wheel', 'Raise, lower'],
      ['reload', 'Cancel'],
    ];
  if (mode === 'prop') return [['fire', 'Turn a build into a prop']];
  if (mode === 'select')
    return [
      ['fire', 'First corner'],
      ['altfire', 'Second corner'],
      ['reload', selected && 'Clear'],
      ['spawnMenu', selected && `Download ${selected.join(' × ')}`],
    ];
  return [
    ['fire', 'Break'],
    ['altfire', `Place ${blockLabel(hotbar[slot]).toLowerCase()}`],
    ['reload', 'Pick'],
    ['wheel', 'Next block'],
    ['spawnMenu', 'All blocks'],
  ];
}

function toolHints({ seated, tool, mode, blocks, gripping, picked, grabbable, use, arms: { held } }: Status): Hint[] {
  if (seated)
    return [
      ['move', 'Drive'],
      ['use', 'Get out'],
    ];
  if (held) {
    const isLow = held.loaded <= held.magazine / 4 && held.reserve > 0 && held.reload === undefined;
    return [
      ['reload', isLow ? 'Reload' : undefined],
      ['use', use],
    ];
  }
  if (tool === 'clay')
    return [
      ['fire', 'Carve'],
      ['altfire', 'Add'],
      ['reload', 'Size'],
      ['use', use],
    ];
  if (tool === 'beam')
    return [
      ['fire', 'Shine'],
      ['use', use],
    ];
  if (tool === 'blocks') return [...blockHints(blocks), ['use', use]];
  if (tool === 'toolgun') {
    const { fire, altfire } = TOOLGUN_MODES[mode];
    return picked
      ? [
          ['fire', 'Now pick the second place'],
          ['reload', 'Cancel'],
        ]
      : [
          ['fire', fire],
          ['altfire', altfire],
          ['use', use],
        ];
  }
  if (!gripping)
    return [
      ['fire', tool === 'physgun' && grabbable ? 'Grab' : undefined],
      ['use', use],
    ];
  return [
    ['altfire', 'Freeze'],
    ['use', 'Rotate'],
    ['sprint', 'Snap'],
    ['wheel', 'Push, pull'],
  ];
}

/** What the buttons do now, above the tool bar, where it hides nothing that is aimed at. */
export function ToolHint({ session, status }: { session: Session; status: Status }) {
  const hints = toolHints(status);
  if (session.device.value !== 'touch') return <HintList session={session} hints={hints} class="py-tool-hint" />;
  return status.tool === 'toolgun' && !status.seated ? <p class="py-tool-hint">{hints[0][1]}</p> : null;
}

export function ControlsHint({ session }: { session: Session }) {
  const { spawn, tools, noclip } = session.allowed;
  const isOnline = session.game.value?.room !== undefined;
  const onlyIf = (allowed: boolean, does: string) => (allowed ? does : undefined);
  const runHints: Hint[] = [
    ['restart', 'Restart'],
    ['savepos', 'Save position'],
    ['loadpos', 'Load position'],
    ['posslot', 'Next slot'],
    ['speedometer', 'Hide speed'],
    ['noclip', onlyIf(noclip, 'Fly')],
    ['spawnMenu', onlyIf(spawn || tools, 'Props and tools')],
    ['hints', 'Hide hints'],
  ];
  const hints: Hint[] = [
    ['move', 'Move'],
    ['jump', 'Jump'],
    ['spawnMenu', onlyIf(spawn || tools, 'Props and tools')],
    ['spawnMenu', onlyIf(!spawn && !tools && session.status.value?.rules.tunesWeapons === true, 'Tune the weapon')],
    ['chat', onlyIf(isOnline, 'Chat')],
    ['scores', session.status.value?.rules.table ? 'Scores' : onlyIf(isOnline, 'Players')],
    ['use', onlyIf(tools, 'Use, sit')],
    ['undo', onlyIf(spawn || tools, 'Undo')],
    ['noclip', onlyIf(noclip, 'Fly')],
    ['camera', onlyIf(!session.game.value?.simulation.rules.view.camera, 'Camera')],
    ['hints', 'Hide hints'],
  ];
  return <HintList session={session} hints={session.status.value?.run ? runHints : hints} class="py-hint" />;
}
