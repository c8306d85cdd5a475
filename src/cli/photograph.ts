import { constants } from 'node:os';
import { InputError } from '../core/errors.ts';
import { launchChromium } from './chromium.ts';
import type { Size } from './options.ts';

export interface Photograph {
  size: Size;
  hud: boolean;
  /** Without one the player only settles onto the ground. */
  script?: { name: string; text: string };
  onConsole(text: string): void;
}

/** The part of the page's `window.propyard` that is used here. */
interface PageHandle {
  ready: Promise<void>;
  runScript(text: string, options: { name: string; onConsole(text: string): void }): Promise<unknown>;
  settle(): void;
  draw(): Promise<void>;
}

/** Runs in the page. Errors lose their class on the way out, so the user's mistakes are returned as text. */
async function stageScene(script: Photograph['script']): Promise<{ answers: string[]; mistake?: string }> {
  const { propyard } = globalThis as unknown as { propyard: PageHandle };
  const answers: string[] = [];
  try {
    await propyard.ready;
    if (script) await propyard.runScript(script.text, { name: script.name, onConsole: answers.push.bind(answers) });
    else propyard.settle();
    await propyard.draw();
    return { answers };
  } catch (error) {
    if ((error as Error).name !== 'InputError') throw error;
    return { answers, mistake: (error as Error).message };
  }
}

/** Opens the app at `url` with its clock stopped, and gives one frame as a PNG. */
export async function photograph(url: string, { size, hud, script, onConsole }: Photograph): Promise<Uint8Array> {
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
      return page.screenshot({ animations: 'disabled' });
    };
    return await Promise.race([fault, capture()]);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [summary] = (error as Error).message.replace(/^page\.\w+: (Error: )?/, '').split(/\n\s+at /);
    throw new Error(`The page failed, so no picture was saved. ${summary}`, { cause: error });
  } finally {
    await browser.close();
  }
}
