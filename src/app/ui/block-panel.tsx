import { BUILDER_MODES } from '../../sim/state.ts';
import { BLOCK_FORMATS } from '../saves/download.ts';
import type { Session } from '../session.ts';
import { BLOCK_MODES, blockLabel } from './block-labels.ts';
import { Icon } from './icons.tsx';
import { Thumbnail } from './thumbnail.tsx';
import { ColourField } from './tool-panel.tsx';

const COLOUR = { label: 'Plain colours', default: '#e8743b' };

/** Beside the menu of blocks: the hotbar, plain colours, the tool's modes, and downloads. */
export function BlockPanel({ session }: { session: Session }) {
  const { tool, blocks } = session.status.value!;
  const { hotbar, slot, mode, selected } = blocks;
  return (
    <aside class="py-tools py-scroll" aria-label="Blocks">
      <h3>Blocks</h3>
      {selected && (
        <>
          <p>Selected: {selected.join(' × ')}. Download it as:</p>
          <div class="py-modes">
            {BLOCK_FORMATS.map((format) => (
              <button key={format} type="button" onClick={() => session.downloadBlocks(format)}>
                .{format}
              </button>
            ))}
          </div>
        </>
      )}
      <div class="py-block-slots">
        {hotbar.map((name, index) => (
          <button
            key={`${index}${name}`}
            type="button"
            aria-label={`Slot ${index + 1}: ${blockLabel(name)}`}
            aria-pressed={index === slot}
            onClick={() => session.runNow(`hotbar ${index + 1}`)}
          >
            <Thumbnail view={session.game.value!.view} name={`block:${name}`} />
          </button>
        ))}
      </div>
      <ColourField
        setting={COLOUR}
        value={hotbar[slot].startsWith('#') ? hotbar[slot].slice(0, 7) : COLOUR.default}
        set={(colour) => session.runNow(`block ${colour}`)}
        isPatient
      />
      <div class="py-modes">
        {BUILDER_MODES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={tool === 'blocks' && name === mode}
            onClick={() => session.runNow(`blocks ${name}`)}
          >
            <Icon name={name} />
            {BLOCK_MODES[name].label}
          </button>
        ))}
      </div>
      <p>{BLOCK_MODES[mode].help}</p>
      <p>Drop a .vox, .schem or .litematic file here to place it.</p>
    </aside>
  );
}
