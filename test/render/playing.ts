// Runs in the page: one game at a time, which a test steps and draws by hand.
import { createCommand, createSimulation, openWorld, registerRules } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';
import { HEIGHT, WIDTH } from './pictures.ts';

registerRules('test-jelly', { view: { camera: 'chase', avatar: 'jelly' } });

export { createCommand };
export let game;

/** `hugeTextures` is a count of 2048×2048 textures that the layer gains; `terrain` is triangles that it gains. */
export async function open(world, { settings, hugeTextures = 0, terrain } = {}) {
  close();
  const opened = await openWorld({ version: 1, spawn: { at: [0, 0, 0] }, ...world });
  const { layer } = opened.layers[0];
  if (hugeTextures > 0) {
    const { meshes } = await layer.geometry();
    const painted = Array.from({ length: hugeTextures }, (_, n) => {
      const levels = [{ width: 2048, height: 2048, data: new Uint8Array(2048 * 2048 * 4).fill(100 + n) }];
      return {
        ...meshes[0],
        material: { name: 'huge', shading: 'unlit', color: [1, 1, 1], texture: { format: 'rgba8', levels } },
      };
    });
    layer.geometry = async () => ({ meshes: painted });
  }
  if (terrain) {
    const shape = { type: 'triangles', positions: Float32Array.from(terrain), indices: Uint16Array.of(0, 1, 2) };
    const others = opened.debugShapes.bind(opened);
    opened.debugShapes = (bounds) => [...others(bounds), { layer: 0, shape, contents: 7 }];
  }
  const sim = await createSimulation(opened);
  const player = sim.addPlayer();
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const gl = canvas.getContext('webgl2', { antialias: false });
  const uploads = [];
  const allocate = gl.texStorage2D.bind(gl);
  gl.texStorage2D = (target, levels, format, width, height) => {
    if (format === gl.SRGB8_ALPHA8) uploads.push(width);
    allocate(target, levels, format, width, height);
  };
  const view = await createView(canvas, sim, { settings });
  game = { sim, player, canvas, gl, view, uploads, loser: gl.getExtension('WEBGL_lose_context') };
}

export function close() {
  if (!game) return undefined;
  const { view, sim, canvas, loser } = game;
  view.dispose();
  const { stats } = view;
  sim.dispose();
  canvas.remove();
  loser.loseContext();
  game = undefined;
  return stats;
}

/** Console lines run in the first tick. The view is kept unless given. Gives the types of the events seen. */
export function step(ticks, { player = game.player, run = [], ...fields } = {}) {
  const { sim, view } = game;
  const seen = [];
  for (let tick = 0; tick < ticks; tick++) {
    const { yaw, pitch } = sim.player(player);
    sim.step([createCommand(player, { yaw, pitch, ...fields, run: tick === 0 ? run : [] })]);
    view.afterStep();
    for (const { type, failed, text } of sim.events) {
      if (failed) throw new Error(text);
      seen.push(type);
    }
  }
  return seen;
}

export function draw(frame, settings = {}) {
  const { view, player, gl } = game;
  const before = view.settings;
  view.configure(settings);
  view.draw({ player, fov: 90, viewmodel: false, ...frame });
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const result = { pixels, stats: view.stats, error: gl.getError() };
  view.configure(before);
  return result;
}

export async function thumbnail(name) {
  return new Uint8Array(await (await game.view.thumbnail(name)).arrayBuffer());
}

export function loseContext() {
  game.loser.loseContext();
  return new Promise((lost) =>
    game.canvas.addEventListener('webglcontextlost', () => setTimeout(lost), { once: true }),
  );
}

export function restoreContext() {
  game.loser.restoreContext();
  return new Promise((back) => game.canvas.addEventListener('webglcontextrestored', () => back(), { once: true }));
}

/** Draws frames that seem to be `interval` milliseconds apart, and gives the quality after them. */
export function pace({ frames, interval, alpha, running = true, hidden = false }) {
  const { view, player, canvas } = game;
  canvas.style.cssText = 'width: 8px; height: 8px';
  let now = performance.now();
  performance.now = () => now;
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  for (let frame = 0; frame < frames; frame++, now += interval) {
    if (running) step(1);
    view.draw({ player, alpha, viewmodel: false });
  }
  delete performance.now;
  delete document.hidden;
  return view.stats.quality;
}
