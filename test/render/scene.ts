import { BUILT_IN_MODELS } from '../../src/assets/built-in-models.ts';
import { createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { createView } from '../../src/render/index.ts';

const [WIDTH, HEIGHT] = [320, 180];
const EYE_HEIGHT = 64 * 0.0254;
const PLAIN = { toneMapping: 'none', fog: false, sun: false };

/** A square that faces the eye from `distance` ahead. */
function wall({ half = 1, distance = 1, material, lightmap }) {
  const corners = [
    [0, 1],
    [1, 1],
    [1, 0],
    [0, 0],
  ];
  const uvs = Float32Array.from(corners.flat());
  const levels = material.texture?.levels.map((level) => ({ ...level, data: Uint8Array.from(level.data) }));
  return {
    positions: Float32Array.from(
      corners.flatMap(([u, v]) => [(2 * u - 1) * half, EYE_HEIGHT + (1 - 2 * v) * half, -distance]),
    ),
    normals: Float32Array.from(corners.flatMap(() => [0, 0, 1])),
    uvs,
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    material: {
      name: 'wall',
      shading: 'unlit',
      color: [1, 1, 1],
      ...material,
      texture: levels && { ...material.texture, levels },
    },
    ...(lightmap && { lightmapUvs: uvs, lightmap: { ...lightmap, data: Uint32Array.from(lightmap.data) } }),
  };
}

/** Counts a context's draw calls, compressed uploads and live objects, and can hide DXT from it. */
function watch(gl, hideDxt) {
  const counts = { draws: 0, compressed: 0, buffers: 0, programs: 0, textures: 0 };
  const changes = {
    drawElements: ['draws', 1],
    drawElementsInstanced: ['draws', 1],
    compressedTexSubImage2D: ['compressed', 1],
    createBuffer: ['buffers', 1],
    deleteBuffer: ['buffers', -1],
    createProgram: ['programs', 1],
    deleteProgram: ['programs', -1],
    createTexture: ['textures', 1],
    deleteTexture: ['textures', -1],
  };
  for (const [method, [key, change]] of Object.entries(changes)) {
    const call = gl[method].bind(gl);
    gl[method] = (...args) => {
      counts[key] += change;
      return call(...args);
    };
  }
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (hideDxt && name.includes('s3tc') ? null : getExtension(name));
  return counts;
}

/**
 * Draws a world from (0, 0, 0), or from `at`. `walls`, `skybox` and `probe` replace what its layer would give.
 * `steps` are commands, one a tick.
 */
export async function photograph({
  world = {},
  blocks,
  at = [0, 0, 0],
  walls,
  skybox,
  probe,
  steps = [],
  frame,
  hideDxt,
}) {
  const opened = await openWorld({
    version: 1,
    spawn: { at },
    layers: [
      { kind: 'blocks', at, boxes: [{ min: [-50, -1, -50], max: [50, 0, 50], material: 'plaster' }], ...blocks },
    ],
    ...world,
    environment: { ...PLAIN, ...world.environment },
  });
  const { layer } = opened.layers[0];
  const pictures = skybox?.map((color) => ({
    format: 'rgba8',
    levels: [{ width: 2, height: 2, data: Uint8Array.from(color) }],
  }));
  if (walls) layer.geometry = async () => ({ meshes: walls.map(wall), skybox: pictures });
  if (probe) {
    layer.lightAt = (out) => {
      out.cube.set(probe.cube);
      out.sun = probe.sun;
      return true;
    };
  }
  const sim = await createSimulation(opened);
  const player = sim.addPlayer();
  if (probe) {
    const [{ material, ...ball }] = BUILT_IN_MODELS.ball.meshes();
    const meshes = () => [{ ...ball, material: { name: 'white', shading: 'lit', color: [1, 1, 1] } }];
    sim.model = () => ({ ...BUILT_IN_MODELS.ball, meshes });
  }

  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const gl = canvas.getContext('webgl2', { antialias: false });
  const counts = watch(gl, hideDxt);
  const view = await createView(canvas, sim);
  for (const fields of steps) {
    sim.step([createCommand(player, fields)]);
    view.afterStep();
    if (fields.draw) view.draw({ player });
  }
  counts.draws = 0;
  view.draw({ player, fov: 90, viewmodel: false, ...frame });
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  view.dispose();
  sim.dispose();
  canvas.remove();
  gl.getExtension('WEBGL_lose_context').loseContext();
  return { pixels, counts, error };
}
