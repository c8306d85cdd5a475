import { Contents } from '../../collision/contents.ts';
import type { BrushSet, SolidData, TrianglePatch } from '../../collision/solid-data.ts';
import type { Job } from '../../core/jobs.ts';
import type { Environment } from '../../world/environment.ts';
import type { Spawn } from '../../world/layer.ts';
import { createFlatGrid, gridTriangles, placeDisplacement } from './displacement.ts';
import { addUseableLadders } from './entities/ladders.ts';
import { cutEntityBrushes, findLiveBrushes } from './entities/live-brushes.ts';
import { readEnvironment } from './environment.ts';
import { type Entity, readEntities } from './formats/entities.ts';
import { DisplacementFlag, FACE_LUMPS, type Faces, readFaces } from './formats/face-lumps.ts';
import { AMBIENT_LUMPS, readAmbientCubes, readWorldLights } from './formats/light-lumps.ts';
import type { Lumps } from './formats/lump.ts';
import { readTextures, SurfaceFlag, TEXTURE_LUMPS, type Textures } from './formats/texture-lumps.ts';
import { PLANE_FLOATS, readBrushes, readPlanes, readTree, TREE_LUMPS } from './formats/tree-lumps.ts';
import type { Frame } from './frame.ts';
import { findDarkStyles, type MapLight, placeLamps } from './light.ts';
import { findSeeThroughMaterials, fromBrushContents, materialOf, placeBrushes } from './map-brushes.ts';
import { checkMapLimit } from './map-limits.ts';
import { chooseMovement } from './movement-choice.ts';
import { findCovers, type Placement, placeModels } from './placements.ts';
import { readSpawns } from './spawns.ts';

export const SPACE_LUMPS = [
  'entities',
  'planes',
  'brushes',
  'brushsides',
  'worldlights',
  ...TREE_LUMPS,
  ...TEXTURE_LUMPS,
  ...FACE_LUMPS,
  ...AMBIENT_LUMPS,
] as const;

/** All of a map that a host needs before it draws anything, as plain data. */
export interface MapSpace {
  solids: SolidData;
  placements: Placement[];
  entities: Entity[];
  /** By index into `entities`: the brushes of triggers, and of what is not baked into the map. */
  entityBrushes: Map<number, BrushSet>;
  /** The names of the brush entities that are never drawn. */
  covers: Set<string>;
  spawns: Spawn[];
  movement?: string;
  environment: Environment;
  light: MapLight;
  /** The light styles that are off when the map starts. */
  darkStyles: Set<number>;
  skyName?: string;
}

type SpaceLumps = Lumps<typeof SPACE_LUMPS>;

function placePatches(lumps: SpaceLumps, faces: Faces, textures: Textures, frame: Frame): TrianglePatch[] {
  const found = [];
  let vertexCount = 0;
  for (let index = 0; index < faces.count; index++) {
    if (faces.displacementOf(index) === -1) continue;
    const face = faces.face(index);
    const { size, flags, contents: bits } = faces.displacements[face.displacement];
    const passing =
      (flags & DisplacementFlag.NoPlayers ? Contents.BlocksPlayers : 0) |
      (flags & DisplacementFlag.NoProps ? Contents.BlocksProps : 0) |
      (flags & DisplacementFlag.NoRays ? Contents.BlocksRays : 0);
    const contents = fromBrushContents(bits) & Contents.Solid & ~passing;
    if (contents === Contents.Empty) continue;
    found.push({ face, size, contents, first: vertexCount });
    vertexCount += size * size;
  }
  checkMapLimit(lumps.faces, vertexCount, 'vertices');

  const positions = new Float32Array(vertexCount * 3);
  const flat = createFlatGrid();
  // Copies, since a worker gives its results away.
  const triangles = new Map<number, Uint16Array>();
  return found.map(({ face, size, contents, first }) => {
    placeDisplacement(positions, first * 3, flat, faces, face, frame);
    if (!triangles.has(size)) triangles.set(size, gridTriangles(size).slice());
    return {
      positions: positions.subarray(first * 3, (first + size * size) * 3),
      indices: triangles.get(size)!,
      contents,
      material: materialOf(textures, face.texinfo),
    };
  });
}

function findSkyMaterials({ flags, texdata, texdataOf }: Textures): Set<string> {
  const names = new Set<string>();
  for (let index = 0; index < flags.length; index++) {
    if (flags[index] & SurfaceFlag.Sky && texdataOf[index] >= 0) names.add(texdata[texdataOf[index]].name);
  }
  return names;
}

export const spaceJob: Job<{ lumps: SpaceLumps; fileName: string; isLit: boolean }, MapSpace> = {
  name: 'source/space',
  run({ lumps, fileName, isLit }) {
    const planes = readPlanes(lumps.planes);
    const textures = readTextures(lumps);
    const { brushes, sides } = readBrushes(lumps, planes.length / PLANE_FLOATS, textures.flags.length);
    const { tree, modelBrushes } = readTree(lumps, planes, brushes.length);
    const faces = readFaces(lumps, planes.length / PLANE_FLOATS, textures.flags.length);
    const entities = readEntities(lumps.entities);
    const live = findLiveBrushes(entities);
    const placements = placeModels(entities, modelBrushes.length, lumps.entities, live);
    const mapBrushes = { brushes, sides, planes, textures, modelBrushes, lump: lumps.brushes };
    const worldLights = readWorldLights(lumps.worldlights);
    const darkStyles = findDarkStyles(entities);
    const skyName = entities[0]?.values.get('skyname')?.trim() || undefined;
    const solids = {
      brushes: placeBrushes(mapBrushes, placements),
      patches: placePatches(lumps, faces, textures, placements[0].frame),
      materials: [...textures.texdata.map(({ name }) => name), ''],
    };
    return {
      solids: addUseableLadders(solids, entities),
      placements,
      entities,
      entityBrushes: cutEntityBrushes(mapBrushes, entities, live),
      covers: findCovers(entities),
      spawns: readSpawns(entities),
      movement: chooseMovement(fileName, entities),
      environment: readEnvironment(entities, worldLights, skyName),
      light: {
        isLit,
        tree,
        ambient: readAmbientCubes(lumps),
        lamps: placeLamps(worldLights, darkStyles),
        skyMaterials: findSkyMaterials(textures),
        seeThroughMaterials: findSeeThroughMaterials(mapBrushes),
      },
      darkStyles,
      skyName,
    };
  },
};
