import { afterAll, afterEach, expect } from 'vitest';
import { openModule } from '../support/browser.ts';

/** Opens playing.ts in a page for the calling file's tests, and gives its functions. */
export async function remoteGame() {
  const { page, problems, close } = await openModule(new URL('./playing.ts', import.meta.url));
  afterAll(close);
  afterEach(() => expect(problems.splice(0)).toEqual([]));
  const call = (name, ...args) => page.evaluate(([name, args]) => subject[name](...args), [name, args]);
  return {
    page,
    call,
    open: (world, options) => call('open', world, options),
    step: (ticks, fields) => call('step', ticks, fields),
    /** `settings` hold for this one frame. */
    async draw(frame, settings) {
      const picture = await call('draw', frame, settings);
      expect(picture.error).toBe(0);
      return picture;
    },
  };
}

export const floor = (material = 'plaster') => ({ min: [-400, -1, -400], max: [400, 0, 400], material });
export const blocks = (...boxes) => ({ layers: [{ kind: 'blocks', boxes }] });
