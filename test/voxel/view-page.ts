// Runs in the page: one world at a time on a tiny canvas.
import { createCommand, createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';
import { loadBlocksFor } from '../../src/sim/console/load-blocks.ts';

const SIZE = 48;
export let game;

/** `files` are in base 64. */
export async function open(world, files = {}) {
  const bytes = Object.entries(files).map(([name, text]) => [
    name,
    Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
  ]);
  const opened = await openWorld({ version: 1, ...world }, { files: memoryFiles(Object.fromEntries(bytes)) });
  const sim = await createSimulation(opened);
  const player = sim.addPlayer();
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${SIZE}px; height: ${SIZE}px`;
  const gl = canvas.getContext('webgl2', { antialias: false });
  const view = await createView(canvas, sim, { settings: { quality: 'low', viewDistance: 32, contactShadows: false } });
  game = { sim, player, canvas, gl, view };
}

export function close() {
  game.view.dispose();
  game.sim.dispose();
  return game.view.stats;
}

export function fill([x0, y0, z0], [x1, y1, z1], name) {
  const { grid } = game.sim.world.layers.find(({ layer }) => layer.grid).layer;
  for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) grid.set(x, y, z, name);
}

export async function step(fields = {}, ticks = 1) {
  const { sim, view, player } = game;
  for (const line of fields.run ?? []) await loadBlocksFor(sim.world, line);
  for (let tick = 0; tick < ticks; tick++) {
    sim.step([createCommand(player, { ...fields, run: tick === 0 ? (fields.run ?? []) : [] })]);
    view.afterStep();
    for (const { failed, text } of sim.events) if (failed) throw new Error(text);
  }
}

/** Draws at once. `color` is the middle pixel's. */
export function draw(frame) {
  const { view, player, gl } = game;
  view.draw({ player, viewmodel: false, ...frame });
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const middle = 4 * (SIZE / 2) * (SIZE + 1);
  return { color: [...pixels.subarray(middle, middle + 3)], pixels: [...pixels], ...view.stats, error: gl.getError() };
}

/** Waits for the chunks first. `settings` hold for this frame. */
export async function look(frame, settings = {}) {
  const { view, player } = game;
  const before = view.settings;
  view.configure(settings);
  await view.settled({ player, ...frame });
  const seen = draw(frame);
  view.configure(before);
  return seen;
}

/** With no chance for a job to finish in between. */
export function editAndDrawTwice(cell, name, frame) {
  fill(cell, cell, name);
  draw(frame);
  return draw(frame);
}

export async function thumbnail(name) {
  return [...new Uint8Array(await (await game.view.thumbnail(name)).arrayBuffer())];
}

export async function loseAndRestoreContext() {
  const loser = game.gl.getExtension('WEBGL_lose_context');
  const event = (type) => new Promise((heard) => game.canvas.addEventListener(type, () => setTimeout(heard)));
  loser.loseContext();
  await event('webglcontextlost');
  loser.restoreContext();
  await event('webglcontextrestored');
}
