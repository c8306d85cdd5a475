import { InputError } from '../../core/errors.ts';
import { type Simulation, saveGame } from '../../engine/index.ts';
import { cellAt } from '../../sim/blocks/cells.ts';
import type { Game } from '../game.ts';

/** Long enough for any browser to have started reading the link. */
const LINK_LIFETIME_MS = 60_000;

export function downloadText(name: string, text: string | Uint8Array<ArrayBuffer>): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}

export const BLOCK_FORMATS = ['vox', 'schem'] as const;

/** Rejects with an `InputError` if no blocks are selected. */
export async function downloadSelection({ simulation: { world }, me }: Game, format: 'vox' | 'schem'): Promise<void> {
  const [a, b = a] = me.builder.corners;
  if (!a) throw new InputError('Select some blocks first: "blocks select", then click two corners.');
  const placed = world.blocks.layer();
  const bytes = await placed.layer.grid.writeFile(cellAt(placed, a), cellAt(placed, b), format);
  downloadText(`${world.name}.${format}`, bytes as Uint8Array<ArrayBuffer>);
}

export async function downloadSave(simulation: Simulation): Promise<void> {
  downloadText(`${simulation.world.name}.save.json`, await saveGame(simulation));
}
