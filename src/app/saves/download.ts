import { type Simulation, saveGame } from '../../engine/index.ts';

/** Long enough for any browser to have started reading the link. */
const LINK_LIFETIME_MS = 60_000;

export async function downloadSave(simulation: Simulation): Promise<void> {
  const link = document.createElement('a');
  link.download = `${simulation.world.name}.save.json`;
  link.href = URL.createObjectURL(new Blob([await saveGame(simulation)], { type: 'application/json' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}
