// Runs in the page: a three.js application of someone else's, which games are put into and taken out of.
import * as THREE from 'three';
import * as z from 'zod';
import { embedWorld, startApp } from '../../src/app/index.ts';
import { createAudio } from '../../src/audio/index.ts';
import * as propyard from '../../src/engine/index.ts';
import { liveBodyCount } from '../../src/sim/physics/region.ts';

export { embedWorld, propyard, startApp, THREE };

/** What is alive, of all that a page can leak. */
const alive = { workers: new Set(), contexts: new Set(), listeners: new Set() };
export const made = { workers: 0, contexts: 0 };

function count(name, kind, end) {
  const Native = window[name];
  window[name] = class extends Native {
    constructor(...args) {
      super(...args);
      alive[kind].add(this);
      made[kind]++;
    }
    [end]() {
      alive[kind].delete(this);
      return super[end]();
    }
  };
}
count('Worker', 'workers', 'terminate');
count('AudioContext', 'contexts', 'close');

const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
EventTarget.prototype.addEventListener = function (type, listener, options) {
  alive.listeners.add({ target: this ?? window, type, listener, signal: options?.signal });
  add.call(this, type, listener, options);
};
EventTarget.prototype.removeEventListener = function (type, listener, options) {
  for (const each of alive.listeners)
    if (each.target === (this ?? window) && each.type === type && each.listener === listener)
      alive.listeners.delete(each);
  remove.call(this, type, listener, options);
};

export const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.3, 500);
renderer.setSize(innerWidth, innerHeight);
renderer.setClearColor(0x123456);
scene.background = new THREE.Color(0xffff00);
document.body.append(renderer.domElement);

export function addBox(color, size, at) {
  const box = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial({ color }));
  box.position.set(...at);
  scene.add(box);
}

export function census() {
  const isLive = ({ target, signal }) => !signal?.aborted && (target === window || target.isConnected);
  return {
    ...renderer.info.memory,
    programs: renderer.info.programs.length,
    workers: alive.workers.size,
    contexts: alive.contexts.size,
    listeners: [...alive.listeners].filter(isLive).map(({ type }) => type),
    // The bundler adds a link for each chunk that is loaded.
    elements: document.querySelectorAll(':not(link[rel=modulepreload])').length,
    bodies: liveBodyCount(),
    objects: scene.children.length,
    settings: [renderer.autoClear, renderer.info.autoReset, renderer.getClearColor(new THREE.Color()).getHex()],
    size: [renderer.domElement.width, renderer.domElement.height, scene.background.getHex()],
    isLocked: document.pointerLockElement !== null,
  };
}

/** A layer that only its view draws: a green triangle that rises with time, and a pane of blue glass. */
propyard.registerLayerKind('kite', {
  load: () => ({
    schema: z.strictObject({}),
    async load() {
      const material = { shading: 'unlit', color: [0, 0, 1], blend: 'translucent', opacity: 0.6 };
      return propyard.createMeshLayer([
        { positions: [-9, 0, -2, -0.3, 0, -2, -0.3, 9, -2], material, isScenery: true },
      ]);
    },
  }),
  view: () => ({
    create({ createModel }) {
      const material = { shading: 'unlit', color: [0, 1, 0] };
      const draw = createModel([propyard.createMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], material })]);
      return { update: (_camera, _player, time) => draw({ position: { x: 1, y: time, z: -4 } }) };
    },
  }),
});

export let files;
export let world;
export let game;

/** Runs a game's module, whose import has been left out. */
export function define(text, assets) {
  files = propyard.memoryFiles(
    Object.fromEntries(Object.entries(assets).map(([name, bytes]) => [name, new Uint8Array(bytes)])),
  );
  world = new Function('Button', 'defineGame', text.replace(/import .*/, '').replace('export default', 'return'))(
    propyard.Button,
    propyard.defineGame,
  );
}

export async function embed(options) {
  game = await embedWorld({ renderer, scene, camera, world, files, settings: { quality: 'low' }, ...options });
}

/** Draws, and gives how many pixels are of each strong colour, with the middle of them. */
export function look() {
  game.render();
  const gl = renderer.getContext();
  const { width, height } = renderer.domElement;
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const tests = {
    red: (r, g, b) => r > 200 && g < 30 && b < 30,
    green: (r, g, b) => g > 60 && g > 1.8 * r && g > 1.4 * b,
    magenta: (r, g, b) => r > 60 && r > 1.8 * g && b > 1.8 * g,
    yellow: (r, g, b) => r > 250 && g > 250 && b < 9,
  };
  const find = (test) => {
    const found = { count: 0, x: 0, y: 0 };
    for (let at = 0; at < width * height; at++) {
      if (!test(pixels[4 * at], pixels[4 * at + 1], pixels[4 * at + 2])) continue;
      found.count++;
      found.x += (at % width) / width;
      found.y += Math.floor(at / width) / height;
    }
    return { count: found.count, x: found.x / found.count, y: found.y / found.count };
  };
  return {
    error: gl.getError(),
    ...Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, find(test)])),
  };
}

/** How strong each tone is in a second of sound that begins with those commands. */
export async function hear(tones, commands, musicVolume = 1) {
  const sim = await propyard.createSimulation(await propyard.openWorld(world, { files }));
  const context = new OfflineAudioContext(1, 22_050, 22_050);
  const audio = createAudio(sim, { context });
  const player = sim.addPlayer();
  audio.setMusicVolume(musicVolume);
  audio.listen({ player, yaw: 0, pitch: 0 });
  await audio.loaded();
  for (const { ticks = 1, ...fields } of commands) {
    for (let tick = 0; tick < ticks; tick++) {
      sim.step([propyard.createCommand(player, fields)]);
      audio.afterStep();
    }
  }
  await audio.loaded();
  const samples = (await context.startRendering()).getChannelData(0);
  sim.dispose();
  /** The best of nearby pitches, since steps are played a little sharp or flat. */
  const strength = (hertz) => {
    const phase = (n) => (2 * Math.PI * hertz * n) / 22_050;
    const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
      samples.reduce((sum, value, n) => sum + value * wave(phase(n)), 0),
    );
    return Math.hypot(cos, sin) / samples.length;
  };
  const near = (hertz) => Math.max(...Array.from({ length: 25 }, (_, n) => strength(hertz + 4 * (n - 12))));
  return Object.fromEntries(Object.entries(tones).map(([name, hertz]) => [name, near(hertz)]));
}
