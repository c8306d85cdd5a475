import { constants } from 'node:os';
import { InputError } from '../core/errors.ts';
import type { CameraPose } from '../engine/camera-path.ts';
import { launchChromium } from './chromium.ts';
import type { Size } from './options.ts';

export interface Photograph {
  size: Size;
  hud: boolean;
  /** Without one the player only settles onto the ground. */
  script?: { name: string; text: string };
  /** One frame from each, in place of the player's one. */
  cameras?: readonly CameraPose[];
  onConsole(text: string): void;
  onFrame(png: Uint8Array, index: number): Promise<void>;
}

/** The part of the page's `window.propyard` that is used here. */
interface PageHandle {
  ready: Promise<void>;
  runScript(text: string, options: { name: string; onConsole(text: string): void }): Promise<unknown>;
  settle(): void;
  readonly simulation: { world: { tick: number } };
  step(ticks: number): void;
  draw(camera?: CameraPose): Promise<void>;
}

/** Runs in the page. Errors lose their class on the way out, so the user's mistakes are returned as text. */
async function stageScene(script: Photograph['script']): Promise<{ answers: string[]; mistake?: string }> {
  const { propyard } = globalThis as unknown as { propyard: PageHandle };
  const answers: string[] = [];
  try {
    await propyard.ready;
    if (script) await propyard.runScript(script.text, { name: script.name, onConsole: answers.push.bind(answers) });
    else propyard.settle();
    return { answers };
  } catch (error) {
    if ((error as Error).name !== 'InputError') throw error;
    return { answers, mistake: (error as Error).message };
  }
}

/** Runs in the page. The world's time moves on from `before` to the camera's. */
async function drawFrame({ camera, before }: { camera?: CameraPose; before: number }): Promise<void> {
  const { propyard } = globalThis as unknown as { propyard: PageHandle };
  const tickAt = (time: number) => Math.round(time / propyard.simulation.world.tick);
  if (camera) propyard.step(tickAt(camera.time) - tickAt(before));
  await propyard.draw(camera);
}

/** Opens the app at `url` with its clock stopped, and takes its frames as PNGs. */
export async function photograph(
  url: string,
  { size, hud, script, cameras, onConsole, onFrame }: Photograph,
): Promise<void> {
  // Playwright takes the browser down with it on an exit, which a signal's default action would skip.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: size });
    page.setDefaultTimeout(0);
    const fault = new Promise<never>((_, reject) => {
      page.on('pageerror', reject);
      page.on('crash', () => reject(new Error('It crashed, perhaps for lack of memory.')));
      // three.js reports a shader that does not compile only here, and draws on without it.
      page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text())));
    });
    const capture = async () => {
      await page.goto(`${url}?manual${hud ? '' : '&hud=0'}`);
      const { answers, mistake } = await page.evaluate(stageScene, script);
      for (const answer of answers) onConsole(answer);
      if (mistake !== undefined) throw new InputError(mistake);
      for (const [index, camera] of (cameras ?? [undefined]).entries()) {
        await page.evaluate(drawFrame, { camera, before: cameras?.[index - 1]?.time ?? 0 });
        await onFrame(await page.screenshot({ animations: 'disabled' }), index);
      }
    };
    await Promise.race([fault, capture()]);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [summary] = (error as Error).message.replace(/^page\.\w+: (Error: )?/, '').split(/\n\s+at /);
    throw new Error(`The page failed, so no picture was saved. ${summary}`, { cause: error });
  } finally {
    await browser.close();
  }
}
