import type { Session } from '../session.ts';

/** Frames to wait for the page to show pictures that have been drawn. */
const MOST_FRAMES = 30;

/** Resolves once the hotbar, if it is in sight, shows its blocks, so that a shot has no empty slots. */
export async function hotbarPictured({ root, game }: Session): Promise<void> {
  if (game.value?.me.tool !== 'blocks') return;
  const { view, me } = game.value;
  const nextFrame = () => new Promise(requestAnimationFrame);
  const slots = () => [...root.querySelectorAll<HTMLElement>('.py-slot')].filter((slot) => slot.offsetWidth > 0);
  await nextFrame();
  if (slots().length === 0) return;
  await Promise.allSettled(me.builder.hotbar.map((name) => view.thumbnail(`block:${name}`)));
  const isBlank = (slot: HTMLElement) => !slot.querySelector('img')?.naturalWidth;
  for (let frame = 0; frame < MOST_FRAMES && slots().some(isBlank); frame++) await nextFrame();
}
