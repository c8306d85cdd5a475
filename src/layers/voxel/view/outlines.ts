import * as THREE from 'three';
import type { Bounds } from '../../../core/bounds.ts';
import { InstanceBuffer } from '../../../render/instances.ts';
import { CAMERA } from '../../../render/shaders/common.ts';
import { DrawOrder, type Stage } from '../../../render/stage.ts';

/** An sRGB colour, the opacity of the edges, their width in pixels, and the opacity of the faces. */
const OUTLINES = {
  target: [0.04, 0.05, 0.07, 0.85, 1.6, 0.07],
  selection: [1, 0.82, 0.25, 1, 2, 0.12],
  ghost: [0.45, 0.85, 1, 0.9, 1.5, 0],
} as const;

const VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, least, size;
in vec2 uv;
in vec4 color;
in vec2 look;
out vec2 vUv;
flat out vec4 vColor;
flat out vec2 vLook;

void main() {
  vUv = uv;
  vColor = color;
  vLook = look;
  // Drawn a little nearer than it is, so that the faces it lies on do not hide it.
  vec3 seen = (viewMatrix * vec4(least + (position + 0.5) * size, 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(seen * 0.995, 1.0);
}
`;

const FRAGMENT = /* glsl */ `
precision highp float;
in vec2 vUv;
flat in vec4 vColor;
flat in vec2 vLook;
out vec4 pixel;

void main() {
  vec2 pixels = min(vUv, 1.0 - vUv) / max(fwidth(vUv), 1e-7);
  float edge = clamp(vLook.x - min(pixels.x, pixels.y), 0.0, 1.0) * vColor.a * (gl_FrontFacing ? 1.0 : 0.2);
  // Faces are paler than edges, so that a dark outline still shows its block in a cave.
  pixel = mix(vec4(0.5 + 0.5 * vColor.rgb, 1.0) * vLook.y, vec4(vColor.rgb, 1.0), edge);
}
`;

/** Boxes with edges of an even width on screen. */
export class Outlines {
  readonly #stage: Stage;
  readonly #mesh: THREE.Mesh;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage) {
    const geometry = new THREE.InstancedBufferGeometry();
    const { attributes, index } = new THREE.BoxGeometry();
    geometry.setAttribute('position', attributes.position).setAttribute('uv', attributes.uv).setIndex(index);
    const material = stage.createMaterial({ vertex: VERTEX, fragment: FRAGMENT, blended: true });
    material.forceSinglePass = true;
    this.#stage = stage;
    this.#mesh = stage.createLooseMesh(geometry, material, DrawOrder.overlay);
    this.#instances = new InstanceBuffer([geometry], { least: 3, size: 3, color: 4, look: 2 });
    stage.scene.add(this.#mesh);
  }

  add(kind: keyof typeof OUTLINES, box: Bounds | undefined): void {
    if (!box) return;
    const { min, max } = box;
    const at = this.#instances.addPoint(min, this.#stage.origin);
    this.#instances.data.set([max.x - min.x, max.y - min.y, max.z - min.z, ...OUTLINES[kind]], at + 3);
  }

  flush(): void {
    this.#mesh.visible = this.#instances.flush() > 0;
  }

  dispose(): void {
    this.#stage.free(this.#mesh.removeFromParent().geometry);
    this.#stage.free(this.#mesh.material as THREE.Material);
  }
}
