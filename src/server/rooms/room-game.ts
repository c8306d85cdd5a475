import { randomInt } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { createSimulation } from '../../engine/index.ts';
import { describeWorld, startRecorder } from '../../engine/recordings.ts';
import { Host, type HostHooks } from '../../net/host/host.ts';
import { Down } from '../../net/protocol.ts';
import type { FileSource } from '../../net/routes.ts';
import type { World } from '../../world/world.ts';
import { recordingFile } from '../record-to-disk.ts';
import type { RoomSettings } from './options.ts';
import type { SharedFiles } from './shared-files.ts';

export interface GameParts extends Omit<HostHooks, 'packWelcome'> {
  settings: RoomSettings;
  files: SharedFiles;
  source: FileSource;
  /** The file to record to. */
  record?: string;
  onRecordingFailed(error: Error): void;
}

/** One world in play in a room. */
export interface RoomGame {
  readonly host: Host;
  /** Ends any recording, and frees the world. */
  close(): Promise<void>;
}

export async function startGame(
  world: World,
  { settings, files, source, record, onRecordingFailed, ...hooks }: GameParts,
): Promise<RoomGame> {
  // Hashing a map takes seconds, which must not come in the middle of play.
  for (const file of await world.usedFiles()) files.offer(file);
  const sim = await createSimulation(world);
  const host = new Host(sim, settings, {
    ...hooks,
    async packWelcome(state) {
      const [described, used] = await Promise.all([describeWorld(sim), world.usedFiles()]);
      for (const file of used) files.offer(file);
      const packed = await promisify(gzip)(JSON.stringify({ ...state, ...source, world: described }));
      return Buffer.concat([Uint8Array.of(Down.welcome), packed]);
    },
  });
  const file = record === undefined ? undefined : await recordingFile(record);
  file?.ended.catch(onRecordingFailed);
  const recorder = file && (await startRecorder(host.ledger, file));
  if (recorder) host.onSnapshot = () => recorder.noteSnapshot();
  host.open({
    ...(!settings.playerCollision && { solidPlayers: false }),
    ...(settings.secretSpread && { seed: randomInt(1, 2 ** 31) }),
  });
  return {
    host,
    async close() {
      host.dispose();
      try {
        await recorder?.finish().catch(onRecordingFailed);
        await file?.close().catch(() => {});
      } finally {
        sim.dispose();
        world.dispose();
      }
    },
  };
}
