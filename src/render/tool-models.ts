import * as THREE from 'three';
import { PALETTE, paletteColor } from '../assets/palette.ts';
import { PHYSGUN_CORE_Z, PHYSGUN_MUZZLE_Z, physgunMeshes } from '../assets/physgun-model.ts';
import type { Mesh } from '../assets/surface.ts';
import { TOOLGUN_CORE_Z, TOOLGUN_MUZZLE_Z, toolgunMeshes } from '../assets/toolgun-model.ts';
import type { PlayerState } from '../sim/state.ts';
import { GOO_TOOLS } from './goo/tool-models.ts';

/** A tool that points along −Z. Lengths are in its own metres. */
export interface ToolModel {
  meshes(): Mesh[];
  muzzleZ: number;
  coreZ: number;
  /** The size of the glow at its muzzle. */
  spark: number;
  /** Where it is from the eye, and from an avatar's wrist. */
  fromEye: THREE.Vector3;
  fromWrist: THREE.Vector3;
}

const PHYSGUN: ToolModel = {
  meshes: physgunMeshes,
  muzzleZ: PHYSGUN_MUZZLE_Z,
  coreZ: PHYSGUN_CORE_Z,
  spark: 0.06,
  fromEye: new THREE.Vector3(0.35, -0.275, -0.69),
  fromWrist: new THREE.Vector3(0, 0.065, -0.2),
};

export const TOOLGUN: ToolModel = {
  meshes: toolgunMeshes,
  muzzleZ: TOOLGUN_MUZZLE_Z,
  coreZ: TOOLGUN_CORE_Z,
  spark: 0.03,
  fromEye: new THREE.Vector3(0.29, -0.225, -0.66),
  fromWrist: new THREE.Vector3(0, 0.07, -0.17),
};

export function toolInHand({ tool, mode, health }: Readonly<PlayerState>): ToolModel | undefined {
  if (mode === 'seated' || health <= 0) return undefined;
  return tool === 'physgun' ? PHYSGUN : tool === 'toolgun' ? TOOLGUN : GOO_TOOLS.get(tool);
}

/** Just over the tool gun's own screen: its middle, half its size, and how far it leans back in radians. */
const SCREEN = { y: 0.1106, z: 0.0757, halfWidth: 0.0525, halfHeight: 0.0375, lean: 0.5 };

/** A picture of the mode's name, to lay over the tool gun's screen. */
export function toolgunScreen(label: string): Mesh {
  const [width, height] = [168, 120];
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  pen.fillStyle = `#${new THREE.Color(PALETTE.ink).multiplyScalar(0.5).getHexString()}`;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = paletteColor('glow');
  for (const y of [14, height - 19]) pen.fillRect(12, y, width - 24, 5);
  pen.fillStyle = paletteColor('white');
  pen.font = 'bold 46px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.fillText(label.toUpperCase(), width / 2, height / 2 + 2, width - 20);
  const data = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);

  const { y, z, halfWidth, halfHeight, lean } = SCREEN;
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const [rise, fall] = [halfHeight * Math.cos(lean), halfHeight * Math.sin(lean)];
  return {
    positions: Float32Array.from(corners.flatMap(([right, up]) => [right * halfWidth, y + up * rise, z - up * fall])),
    normals: Float32Array.from(corners.flatMap(() => [0, Math.sin(lean), Math.cos(lean)])),
    uvs: Float32Array.from(corners.flatMap(([right, up]) => [(1 + right) / 2, (1 - up) / 2])),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    material: {
      name: 'screen',
      shading: 'unlit',
      color: [1.5, 1.5, 1.5],
      texture: { format: 'rgba8', levels: [{ width, height, data }], clampU: true, clampV: true },
    },
  };
}
