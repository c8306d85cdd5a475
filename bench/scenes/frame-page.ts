import * as THREE from 'three';
import { Button, createCommand, createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';

/** Where each kind of draw has its count of vertices. */
const COUNT_AT = { drawArrays: 2, drawElements: 1, drawArraysInstanced: 2, drawElementsInstanced: 1 };
/** Radians a tick. The player runs in a circle a few metres wide, and so looks every way. */
const TURN = 0.05;
/** The GPU's queue is emptied this often in a long run. */
const FRAMES_QUEUED = 20;

/** Every draw and clear still reaches WebGL, but empty: a software GPU would otherwise take all the time there is. */
function emptyDraws(gl) {
  const tally = { calls: 0 };
  for (const [name, at] of Object.entries(COUNT_AT)) {
    const draw = gl[name].bind(gl);
    gl[name] = (mode, b, c, d, e) => {
      tally.calls++;
      draw(mode, at === 1 ? 0 : b, at === 2 ? 0 : c, d, e);
    };
  }
  const clear = gl.clear.bind(gl);
  gl.clear = () => clear(0);
  return tally;
}

/** A world in play. `crates` more are stacked beside the spawn. */
export async function open(name, crates = 0) {
  const files = name.endsWith('.bsp') ? memoryFiles({ [name]: await (await fetch(name)).blob() }) : undefined;
  const sim = await createSimulation(await openWorld(name, { files }));
  const player = sim.addPlayer();
  const { x, y, z } = sim.player(player).position;
  for (let n = 0; n < crates; n++) {
    const at = [x + (n % 10) - 5, y + 3 + Math.floor(n / 100), z + (Math.floor(n / 10) % 10) - 5];
    stageOf(sim).game.spawnProp({ at, size: [0.5, 0.5, 0.5], frozen: true });
  }
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width:64px;height:36px';
  const view = await createView(canvas, sim, { antialias: false, settings: { quality: 'medium' } });
  const gl = canvas.getContext('webgl2');
  const tally = emptyDraws(gl);
  await view.settled({ player });

  const passes = [];
  const poses = new Map();
  let renderer;
  let isRecording = false;
  let lastCall = 0;
  THREE.Scene.prototype.onBeforeRender = (from, scene, camera, target) => {
    renderer = from;
    if (!isRecording) return;
    const pose = camera.matrixWorld.elements[0] + camera.matrixWorld.elements[12];
    passes.push({ scene, camera, target, firstCall: tally.calls, hasMoved: pose !== poses.get(camera) });
    poses.set(camera, pose);
  };
  const commands = [createCommand(player, { buttons: Button.forward })];
  const frame = { player, alpha: 0.5 };
  const pixel = new Uint8Array(4);
  const drain = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

  function step() {
    commands[0].yaw += TURN;
    sim.step(commands);
    view.afterStep();
  }

  function draw() {
    passes.length = 0;
    isRecording = true;
    view.draw(frame);
    isRecording = false;
    lastCall = tally.calls;
  }

  const callsOf = (at) => (passes[at].target ? -1 : (passes[at + 1]?.firstCall ?? lastCall) - passes[at].firstCall);
  /** A camera that moved in our frame moves here too, or three.js would have no matrices to send. */
  function renderBare({ scene, camera, target, hasMoved }) {
    if (hasMoved) camera.position.x += sim.state.tick % 2 ? 1e-3 : -1e-3;
    camera.updateMatrixWorld();
    renderer.setRenderTarget(target);
    renderer.clear();
    renderer.render(scene, camera);
  }
  const ways = {
    ours: draw,
    /** three.js alone, on the scenes as the last frame left them. */
    bare: () => passes.forEach(renderBare),
    /** The same for the one pass of the picture that has the most in it. */
    onePass: () => renderBare(passes[passes.reduce((best, _, at) => (callsOf(at) > callsOf(best) ? at : best), 0)]),
    tick() {},
  };

  return {
    drain,
    /** Each frame is a tick and that way of drawing. Gives the draw calls of the last. */
    play(frames, way = 'ours') {
      let before = 0;
      for (let n = 1; n <= frames; n++) {
        step();
        before = tally.calls;
        ways[way]();
        if (n % FRAMES_QUEUED === 0) drain();
      }
      return tally.calls - before;
    },
    close() {
      view.dispose();
      sim.dispose();
      canvas.remove();
    },
  };
}
