import * as THREE from 'three';
import { BEAM_TOOL_TIP_Z, beamToolMeshes, CLAY_TOOL_TIP_Z, clayToolMeshes } from '../../assets/clay-tool-models.ts';

/** As `ToolModel`s, by the name of their tool. */
export const GOO_TOOLS = new Map(
  Object.entries({
    clay: {
      meshes: clayToolMeshes,
      muzzleZ: CLAY_TOOL_TIP_Z,
      coreZ: CLAY_TOOL_TIP_Z,
      spark: 0,
      fromEye: new THREE.Vector3(0.33, -0.27, -0.6),
      fromWrist: new THREE.Vector3(0, 0.02, -0.12),
    },
    beam: {
      meshes: beamToolMeshes,
      muzzleZ: BEAM_TOOL_TIP_Z,
      coreZ: BEAM_TOOL_TIP_Z + 0.04,
      spark: 0.06,
      fromEye: new THREE.Vector3(0.32, -0.25, -0.62),
      fromWrist: new THREE.Vector3(0, 0, 0.04),
    },
  }),
);
