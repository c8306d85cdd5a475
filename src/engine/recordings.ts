import { InputError } from '../core/errors.ts';
import { type ByteSource, memoryFiles, stackFiles } from '../core/files.ts';
import { sameWord } from '../core/schema.ts';
import { Ledger } from '../net/host/ledger.ts';
import { Referee, ticksBetweenSnapshots } from '../net/host/referee.ts';
import type { SavedWorld } from '../net/protocol.ts';
import { blameRecording, type Recording, readRecording } from '../net/replay/format.ts';
import { Playback } from '../net/replay/playback.ts';
import { Recorder } from '../net/replay/recorder.ts';
import { type RerunReport, rerun } from '../net/replay/rerun.ts';
import { createSimulation } from '../sim/create-simulation.ts';
import type { Simulation } from '../sim/simulation.ts';
import { worldOrigins } from '../sim/world-origin.ts';
import type { World } from '../world/world.ts';
import { findNeededFiles } from './needed-files.ts';
import { type OpenWorldOptions, openSavedWorld, openWorld } from './open-world.ts';
import { type SaveOptions, saveGame } from './save-file.ts';

/** Where a recording goes. */
export interface RecordingTarget extends SaveOptions {
  /** Takes the file, a piece at a time. */
  write(bytes: Uint8Array): void;
}

/** The world of a simulation as it is at the moment of the call, without the state. */
export async function describeWorld(sim: Simulation): Promise<SavedWorld> {
  const { name, files, world, layers } = JSON.parse(await saveGame(sim));
  return { name, files, world, layers };
}

export async function startRecorder(ledger: Ledger, { write, pathOf }: RecordingTarget): Promise<Recorder> {
  const { sim } = ledger.referee;
  const { saved, omitted } = worldOrigins.get(sim.world) ?? {};
  // The rigid-body engine keeps more than a save does, so only the start of a game can be found again exactly.
  if (sim.state.tick !== (saved?.tick ?? 0) || sim.state.players.length !== (saved?.players.length ?? 0))
    throw new InputError('A recording starts with its game. Save this one, open the save, and record that.');
  const save = JSON.parse(await saveGame(sim, { pathOf }));
  const files = async () =>
    (await sim.world.usedFiles()).map(({ name, hash, size, source }) => ({ name, hash, size, path: pathOf?.(source) }));
  return new Recorder(ledger, { save, fresh: saved ? undefined : omitted, write, files });
}

export interface RecordedGame {
  /** Play through this one, in place of the one given. */
  readonly simulation: Simulation;
  /** Writes the last of the recording. The simulation can be played on. */
  finish(): Promise<void>;
}

/** Records a game from its start: before any player is added, or straight after its save was opened. */
export async function recordGame(sim: Simulation, target: RecordingTarget): Promise<RecordedGame> {
  const referee = new Referee(sim, { snapshotTicks: ticksBetweenSnapshots(sim.world.tick), rewindTicks: 0 });
  const ledger = new Ledger(referee);
  const recorder = await startRecorder(ledger, target);
  referee.onSnapshot = (events) => {
    ledger.record(events);
    recorder.noteSnapshot();
  };
  const recorded: Partial<Simulation> = {
    addPlayer: () => referee.perform({ do: 'add' }) as number,
    removePlayer: (player) => void referee.perform({ do: 'leave', player }),
    step: (commands = []) => void referee.perform({ do: 'step', commands }),
    apply: (command) => void referee.perform({ do: 'apply', command }),
    applyImpulse: (prop, impulse, point) => referee.perform({ do: 'impulse', prop, impulse, point }) as boolean,
  };
  return {
    simulation: Object.assign(Object.create(sim), recorded),
    finish() {
      referee.onSnapshot = undefined;
      ledger.dispose();
      return recorder.finish();
    },
  };
}

/** `files` is the recording's folder. */
async function findFiles(
  { name, header }: Recording,
  { files = memoryFiles({}), mounts = [], findByHash }: OpenWorldOptions,
) {
  const found = await findNeededFiles(header.save, { open: stackFiles([files, ...mounts]).open, findByHash }, name);
  return { open: async (path: string) => found.get(path), list: async () => [] };
}

async function openStart(recording: Recording, options: OpenWorldOptions): Promise<World> {
  const { save, fresh } = recording.header;
  const files = await findFiles(recording, options);
  if (fresh) {
    const world = Object.fromEntries(Object.entries(save.world).filter(([key]) => !sameWord(key, 'models')));
    return openSavedWorld({ ...save, world: { ...world, ...fresh }, layers: {} }, files.open, recording.name, options);
  }
  const own = memoryFiles({ '.start.json': JSON.stringify(save) });
  return openWorld('.start.json', { ...options, files: stackFiles([own, files]) });
}

export interface ReplayReport extends RerunReport {
  /** The recording ends early, as after a crash. */
  isCut: boolean;
}

/** Runs a recording's commands again, and compares each tick with what was recorded. */
export async function rerunRecording(source: ByteSource, options: OpenWorldOptions = {}): Promise<ReplayReport> {
  const recording = await readRecording(source);
  const world = await openStart(recording, options);
  const sim = await createSimulation(world);
  try {
    return { ...(await rerun(recording, sim)), isCut: recording.isCut };
  } catch (error) {
    throw blameRecording(source.name, error);
  } finally {
    sim.dispose();
    world.dispose();
  }
}

/** Opens a recording to be watched. Dispose of its mirror's world afterwards. */
export async function openPlayback(source: ByteSource, options: OpenWorldOptions = {}): Promise<Playback> {
  const recording = await readRecording(source);
  const world = await openSavedWorld(
    recording.header.save,
    (await findFiles(recording, options)).open,
    source.name,
    options,
  );
  try {
    return await Playback.open(world, recording);
  } catch (error) {
    world.dispose();
    throw blameRecording(source.name, error);
  }
}
