// Runs in the page: one Source map at a time, seen from any point.
import { memoryFiles } from '../../src/core/files.ts';
import { createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';

const UNIT = 0.0254;
export let game;

/** `map` is the file in base 64. */
export async function open(map, { size = [96, 64], world = {}, mounts = memoryFiles({}) } = {}) {
  if (game) {
    game.view.dispose();
    game.sim.dispose();
    game.gl.getExtension('WEBGL_lose_context').loseContext();
  }
  const files = memoryFiles({ 'test.bsp': Uint8Array.from(atob(map), (c) => c.charCodeAt(0)) });
  const opened = await openWorld(
    { version: 1, layers: [{ kind: 'source', map: 'test.bsp' }], ...world },
    { files, mounts: [mounts] },
  );
  const sim = await createSimulation(opened);
  const player = sim.addPlayer();
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${size[0]}px; height: ${size[1]}px`;
  const gl = canvas.getContext('webgl2', { antialias: false });
  const counts = { texels: 0 };
  const upload = gl.texSubImage2D.bind(gl);
  gl.texSubImage2D = (...args) => {
    if (args[7] === gl.UNSIGNED_INT_5_9_9_9_REV) counts.texels += args[4] * args[5];
    upload(...args);
  };
  const view = await createView(canvas, sim, { settings: { quality: 'high', contactShadows: false } });
  game = { sim, player, view, gl, canvas, counts };
}

export function step(ticks, run = []) {
  const { sim, view, player } = game;
  for (let tick = 0; tick < ticks; tick++) {
    sim.step([createCommand(player, { run: tick === 0 ? run : [] })]);
    view.afterStep();
    for (const { failed, text } of sim.events) if (failed) throw new Error(text);
  }
}

/** Draws from one point towards another, in Source's space. `color` is the middle pixel's; `settings` hold for this frame. */
export function look([x, y, z], to, { fov = 90, ...settings } = {}) {
  const { view, player, gl, canvas, counts } = game;
  const before = view.settings;
  view.configure(settings);
  const [dx, dy, dz] = [to[0] - x, to[1] - y, to[2] - z];
  const eye = { x: x * UNIT, y: z * UNIT, z: -y * UNIT };
  counts.texels = 0;
  view.draw({ player, fov, eye, yaw: Math.atan2(-dx, dy), pitch: Math.atan2(dz, Math.hypot(dx, dy)) });
  const pixels = new Uint8Array(canvas.width * canvas.height * 4);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  view.configure(before);
  const middle = ((canvas.height >> 1) * canvas.width + (canvas.width >> 1)) * 4;
  const sum = pixels.reduce((hash, part) => (hash * 31 + part) | 0, 0);
  return { color: [...pixels.subarray(middle, middle + 3)], sum, ...view.stats, ...counts, error: gl.getError() };
}
