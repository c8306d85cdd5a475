import * as THREE from 'three';
import { InputError } from '../core/errors.ts';
import type { Camera } from './camera.ts';
import type { HostScene } from './view-types.ts';

// For a view that draws with someone else's renderer, among their own meshes.

const _clear = new THREE.Color();
const _place = new THREE.Matrix4();
const _parent = new THREE.Matrix4();
const _scale = new THREE.Vector3();
const ONE = new THREE.Vector3(1, 1, 1);

export function checkRenderer({ capabilities }: THREE.WebGLRenderer): void {
  if (capabilities.logarithmicDepthBuffer || capabilities.reversedDepthBuffer)
    throw new InputError('Propyard cannot share a logarithmic or reversed depth buffer. Make the renderer without it.');
}

/** Runs `draw` with the renderer set as a view needs it, and leaves it as it was. */
export function borrow<Result>(renderer: THREE.WebGLRenderer, draw: () => Result): Result {
  const { autoClear, sortObjects, info } = renderer;
  const { autoReset } = info;
  const [target, alpha] = [renderer.getRenderTarget(), renderer.getClearAlpha()];
  const color = renderer.getClearColor(_clear).clone();
  renderer.autoClear = info.autoReset = false;
  renderer.sortObjects = true;
  renderer.setRenderTarget(null);
  try {
    return draw();
  } finally {
    Object.assign(renderer, { autoClear, sortObjects });
    info.autoReset = autoReset;
    renderer.setClearColor(color, alpha);
    renderer.setRenderTarget(target);
  }
}

/** Puts the host's camera, under whatever parent, where the view's is. */
export function leadCamera(camera: THREE.Camera, { eye, lens }: Camera): void {
  _place.compose(eye, lens.quaternion, ONE);
  camera.parent?.updateWorldMatrix(true, false);
  if (camera.parent) _place.premultiply(_parent.copy(camera.parent.matrixWorld).invert());
  _place.decompose(camera.position, camera.quaternion, _scale);
  camera.updateMatrixWorld();
}

/** The host's meshes go after the world's solid ones and before its glass and water, so each shows through the other. */
export function drawTogether(
  renderer: THREE.WebGLRenderer,
  own: THREE.Scene,
  lens: THREE.Camera,
  host: HostScene,
): void {
  const materials = new Set<THREE.Material>();
  own.traverseVisible((object) => {
    for (const material of [(object as THREE.Mesh).material ?? []].flat())
      if (material.visible) materials.add(material);
  });
  const drawOwn = (transparent: boolean) => {
    for (const material of materials) material.visible = material.transparent === transparent;
    renderer.render(own, lens);
  };
  const { scene, camera } = host;
  const { background } = scene;
  try {
    drawOwn(false);
    // It would paint over the world.
    scene.background = null;
    renderer.render(scene, camera);
    drawOwn(true);
  } finally {
    scene.background = background;
    for (const material of materials) material.visible = true;
  }
}
