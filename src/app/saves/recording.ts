import { InputError } from '../../core/errors.ts';
import { memoryFiles } from '../../core/files.ts';
import { recordGame, type Simulation, saveGame } from '../../engine/index.ts';
import type { Game } from '../game.ts';
import type { Session } from '../session.ts';
import { downloadText } from './download.ts';

/** A game that is being recorded in memory. */
export interface Recording {
  /** Play goes through this one. */
  simulation: Simulation;
  finish(): Promise<Uint8Array<ArrayBuffer>>;
}

export async function recordInMemory(sim: Simulation): Promise<Recording> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const { simulation, finish } = await recordGame(sim, { write: (bytes) => pieces.push(bytes.slice()) });
  return {
    simulation,
    async finish() {
      await finish();
      return new Uint8Array(await new Blob(pieces.splice(0)).arrayBuffer());
    },
  };
}

/** A recording starts with its game, so the one in play is saved and opened again. Throws `InputError` to refuse. */
export function startRecording(session: Session): void {
  const game = session.game.value;
  if (!game || game.replay) throw new InputError('There is no game to record.');
  if (game.room) throw new InputError('A room is recorded by its host, with "propyard serve --record".');
  if (game.recording.value) throw new InputError('This game is being recorded. "stoprecord" ends that.');
  const { simulation } = game;
  // Or what was played during the load would be lost.
  if (!session.manual) session.show('pause');
  const opened = session.worlds.reopen(async () => {
    await session.saves.autosave();
    const { slot } = session.saves;
    const [text, used] = await Promise.all([saveGame(simulation), simulation.world.usedFiles()]);
    const findByHash = async (wanted: string) => used.find(({ hash }) => hash === wanted)?.source;
    return { world: 'start.json', files: memoryFiles({ 'start.json': text }), findByHash, slot, record: true };
  });
  opened.then((isOpen) => void (isOpen && !session.manual && session.play()));
}

/** Gives the player the file. The game goes on. */
export function stopRecording(session: Session, game: Game | undefined = session.game.value): void {
  const recording = game?.recording.value;
  if (!recording) throw new InputError('Nothing is being recorded. "record" starts.');
  game.recording.value = undefined;
  const name = `${game.simulation.world.name}.replay`;
  recording.finish().then(
    (bytes) => {
      downloadText(name, bytes);
      session.notices.add(`Drop ${name} here to watch it.`);
    },
    (error) => session.fail(error),
  );
}
