import { type Simulation, saveGame } from '../../engine/index.ts';

/** Long enough for any browser to have started reading the link. */
const LINK_LIFETIME_MS = 60_000;

export function downloadText(name: string, text: string): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}

export async function downloadSave(simulation: Simulation): Promise<void> {
  downloadText(`${simulation.world.name}.save.json`, await saveGame(simulation));
}
