import { createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';

/** The most calls that reach WebGL in one frame at the best quality, looking four ways from the spawn with a crate near. */
export async function countDrawCalls(url) {
  const files = memoryFiles({ 'town.bsp': await (await fetch(url)).blob() });
  const file = { version: 1, layers: [{ kind: 'source', map: 'town.bsp' }] };
  const sim = await createSimulation(await openWorld(file, { files }));
  const player = sim.addPlayer();
  sim.apply({ player, yaw: 0, pitch: 0, run: ['spawn cube'] });
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const view = await createView(canvas, sim, { settings: { quality: 'high' } });
  const gl = canvas.getContext('webgl2');
  let calls = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name].bind(gl);
    gl[name] = (...args) => {
      calls++;
      draw(...args);
    };
  }
  const frames = [0, 1, 2, 3].map((quarter) => {
    calls = 0;
    view.draw({ player, yaw: (quarter * Math.PI) / 2, pitch: 0 });
    return { drawCalls: calls, trianglesDrawn: view.stats.triangles };
  });
  return frames.sort((a, b) => b.drawCalls - a.drawCalls)[0];
}
