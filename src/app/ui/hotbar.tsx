import { perform } from '../input/actions.ts';
import type { Action } from '../input/bindings.ts';
import type { Session } from '../session.ts';
import type { BlocksStatus, Status } from '../status.ts';
import { BLOCK_MODES, blockLabel } from './block-labels.ts';
import { keysFor } from './hints.tsx';
import { Icon } from './icons.tsx';
import { Thumbnail } from './thumbnail.tsx';

const MOST_NAMED = 6;

const Keys = ({ session, action }: { session: Session; action: Action }) => (
  <>
    {keysFor(session, action).map((key) => (
      <kbd key={key}>{key}</kbd>
    ))}
  </>
);

/** The end of the tool bar: one button that opens, with blocks in hand, into their slots and the mode. */
export function Hotbar({ session, status: { tool, blocks, arms } }: { session: Session; status: Status }) {
  const { hotbar, slot, mode } = blocks;
  if (tool !== 'blocks') {
    return (
      <button type="button" tabIndex={-1} aria-label="Blocks" onPointerDown={() => session.runSoon('give blocks')}>
        {!arms.owned.some(({ slot }) => slot === 1) && <Keys session={session} action="slot1" />}
        <Icon name="build" />
        <span>Blocks</span>
      </button>
    );
  }
  return (
    <>
      {hotbar.map((name, index) => {
        const action = `slot${index + 1}` as Action;
        return (
          <button
            key={action + name}
            type="button"
            class="py-slot"
            tabIndex={-1}
            aria-label={blockLabel(name)}
            aria-pressed={index === slot && mode === 'build'}
            onPointerDown={() => perform(session, action)}
          >
            <Thumbnail view={session.game.value!.view} name={`block:${name}`} />
            <Keys session={session} action={action} />
          </button>
        );
      })}
      <button
        type="button"
        class="py-block-mode"
        tabIndex={-1}
        aria-label="Next mode"
        aria-pressed={mode !== 'build'}
        onPointerDown={() => perform(session, 'blockMode')}
      >
        <Keys session={session} action="blockMode" />
        <Icon name={mode} />
        <span>{BLOCK_MODES[mode].label}</span>
      </button>
    </>
  );
}

/** What is about to be placed, for as long as the player aims it. */
export function PasteCard({ file, size, unknown }: NonNullable<BlocksStatus['pasting']>) {
  const more = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : '';
  return (
    <p class="py-paste">
      <strong>{file}</strong> {size.join(' × ')}
      {unknown.length > 0 && <small>Unknown, so grey: {unknown.slice(0, MOST_NAMED).join(', ') + more}</small>}
    </p>
  );
}
