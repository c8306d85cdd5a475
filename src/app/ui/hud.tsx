import type { Session } from '../session.ts';

const HINTS = [
  { keys: ['W', 'A', 'S', 'D'], action: 'Move' },
  { keys: ['Space'], action: 'Jump' },
  { keys: ['Shift'], action: 'Sprint' },
  { keys: ['C'], action: 'Crouch' },
  { keys: ['V'], action: 'Fly' },
  { keys: ['`'], action: 'Console' },
  { keys: ['Left click'], action: 'Grab, throw' },
  { keys: ['Right click'], action: 'Freeze' },
  { keys: ['Wheel'], action: 'Push, pull' },
  { keys: ['Q', 'F'], action: 'Crate, ball' },
  { keys: ['Z'], action: 'Undo' },
  { keys: ['H'], action: 'Hide these' },
];

function ControlsHint() {
  return (
    <dl class="py-hint py-panel" aria-label="Controls">
      {HINTS.map(({ keys, action }) => (
        <div key={action}>
          <dt>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{action}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Hud({ session: { hintShown, toast }, crosshair }: { session: Session; crosshair: boolean }) {
  const answer = toast.value;
  return (
    <>
      {crosshair && <div class="py-crosshair" />}
      {hintShown.value && <ControlsHint />}
      {answer && (
        <output
          key={answer.id}
          class={`py-toast py-panel py-${answer.kind}`}
          onAnimationEnd={() => (toast.value = undefined)}
        >
          {answer.text}
        </output>
      )}
    </>
  );
}
