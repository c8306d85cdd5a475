import type { JobRunner } from '../../core/jobs.ts';
import type { OpenWorldOptions } from '../../engine/index.ts';
import type { ViewOptions } from '../../render/index.ts';
import type { ViewSettings } from '../../render/view-settings.ts';
import type { Progress } from '../../world/layer.ts';
import { Game, type GameSource, type Picture } from '../game.ts';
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

export interface LoadOptions {
  signal: AbortSignal;
  view: Partial<ViewSettings>;
  findByHash: OpenWorldOptions['findByHash'];
  onProgress(progress: Progress): void;
}

interface Assembly {
  /** The part is disposed of with the game, or at once if the load has been abandoned. */
  keep<Part extends { dispose(): void }>(part: Part): Part;
  runJob: JobRunner;
  /** For the first half of the bar. */
  onProgress(progress: Progress): void;
}

async function createPicture({ simulation }: GameSource, options: ViewOptions): Promise<Picture> {
  const { createView } = await import('../../render/index.ts');
  const canvas = document.createElement('canvas');
  const view = await createView(canvas, simulation, options).catch((error) => {
    releaseContext(canvas);
    throw error;
  });
  let isDisposed = false;
  function dispose(): void {
    if (isDisposed) return;
    isDisposed = true;
    view.dispose();
    releaseContext(canvas);
  }
  return { canvas, view, dispose };
}

/**
 * Gives what `open` loads a canvas of its own, so the world in play is untouched until this succeeds.
 * With `sketch`, maps have no textures until the game's `finishView`.
 */
export async function assembleGame(
  { signal, view: settings, onProgress }: LoadOptions,
  open: (assembly: Assembly) => Promise<GameSource & { sketch?: boolean }>,
): Promise<Game> {
  const stage = (from: number, to: number) => (progress: Progress) =>
    onProgress({ label: progress.label, fraction: from + (to - from) * progress.fraction });

  const jobs = new JobWorker();
  const runJob = jobs.run;
  const owned: { dispose(): void }[] = [];
  const keep: Assembly['keep'] = (part) => {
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
    const sound = import('../../audio/index.ts');
    Promise.allSettled([import('../../render/index.ts'), sound]);

    const { sketch, ...source } = await open({ keep, runJob, onProgress: stage(0, 0.5) });
    const picture = keep(await createPicture(source, { settings, sketch, runJob, onProgress: stage(0.6, 1) }));
    const audio = keep((await sound).createAudio(source.simulation));
    jobs.rest();
    async function finishView(settings: Partial<ViewSettings>): Promise<Picture> {
      const whole = await createPicture(source, { settings, runJob });
      jobs.rest();
      // With nothing owned, the game has ended meanwhile.
      if (owned.length === 0) whole.dispose();
      else owned.unshift(whole);
      return whole;
    }
    return new Game({ ...source, picture, audio, jobs, dispose, finishView: sketch ? finishView : undefined });
  } catch (error) {
    dispose();
    throw error;
  } finally {
    signal.removeEventListener('abort', abandon);
  }
}
