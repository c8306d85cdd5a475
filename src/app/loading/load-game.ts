import { createSimulation, type OpenWorldOptions, openWorld } from '../../engine/index.ts';
import type { ViewSettings } from '../../render/view-settings.ts';
import { loadRapier } from '../../sim/physics/rapier.ts';
import type { Progress } from '../../world/layer.ts';
import type { WorldChoice } from '../app-types.ts';
import { Game } from '../game.ts';
import { JobWorker } from '../job-worker.ts';

/** A browser allows few contexts, and frees one that is merely forgotten only when it next collects garbage. */
function releaseContext(canvas: HTMLCanvasElement): void {
  canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
}

function requireWebGl(): void {
  const canvas = document.createElement('canvas');
  if (!canvas.getContext('webgl2')) {
    throw new Error('Propyard needs WebGL 2. Turn on hardware acceleration in this browser, or try another one.');
  }
  releaseContext(canvas);
}

interface LoadOptions {
  signal: AbortSignal;
  view: Partial<ViewSettings>;
  findByHash: OpenWorldOptions['findByHash'];
  onProgress(progress: Progress): void;
}

/** Loads everything a world needs on a canvas of its own, so the world in play is untouched until this succeeds. */
export async function loadGame(
  { world: name, files, mounts, rules, seed }: WorldChoice,
  { signal, view: settings, findByHash, onProgress }: LoadOptions,
): Promise<Game> {
  const stage = (from: number, to: number) => (progress: Progress) =>
    onProgress({ label: progress.label, fraction: from + (to - from) * progress.fraction });

  const jobs = new JobWorker();
  const owned: { dispose(): void }[] = [];
  const keep = <Part extends { dispose(): void }>(part: Part): Part => {
    owned.unshift(part);
    signal.throwIfAborted();
    return part;
  };
  const dispose = () => {
    for (const part of owned.splice(0)) part.dispose();
  };
  const abandon = () => jobs.dispose();
  signal.addEventListener('abort', abandon);

  try {
    keep(jobs);
    requireWebGl();
    // These download and compile while the worker parses. A failure surfaces below, where each is needed.
    const renderer = import('../../render/index.ts');
    const sound = import('../../audio/index.ts');
    Promise.allSettled([renderer, sound, loadRapier()]);

    const world = keep(
      await openWorld(name, { files, mounts, rules, seed, findByHash, runJob: jobs.run, onProgress: stage(0, 0.5) }),
    );
    onProgress({ label: 'Starting physics', fraction: 0.5 });
    const simulation = keep(await createSimulation(world));
    const canvas = document.createElement('canvas');
    keep({ dispose: () => releaseContext(canvas) });
    const { createView } = await renderer;
    const view = keep(await createView(canvas, simulation, { settings, runJob: jobs.run, onProgress: stage(0.6, 1) }));
    const audio = keep((await sound).createAudio(simulation));
    jobs.rest();
    return new Game({ simulation, view, audio, canvas, jobs, dispose });
  } catch (error) {
    dispose();
    throw error;
  } finally {
    signal.removeEventListener('abort', abandon);
  }
}
