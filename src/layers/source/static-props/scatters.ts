import { transformPoints } from '../../../assets/affine.ts';
import { srgbToLinear } from '../../../core/color.ts';
import { InputError } from '../../../core/errors.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../../core/units.ts';
import { readVec3, toTriple, vec3 } from '../../../core/vec3.ts';
import { createLightProbe, type LightProbe } from '../../../world/environment.ts';
import type { Layer } from '../../../world/layer.ts';
import type { Scatter, ScatterCopy } from '../../../world/scatter.ts';
import type { StaticPropRecord } from '../formats/game-lump.ts';
import { ModelBytes } from '../formats/mdl-bytes.ts';
import { readVhv } from '../formats/vhv.ts';
import type { MapContent } from '../map-content.ts';
import { modelLibraryOf } from '../models/model-library.ts';
import { boundsOf, cornersOf, toPoints } from '../models/model-shapes.ts';
import { type Looks, type OpenedModel, restMeshes } from '../models/open-model.ts';
import { boxPoints, placedBounds, placementOf } from './placement.ts';

/** For a prop that lies wholly outside the map, where nothing was baked. */
const OUTSIDE_LIGHT = 0.2;

export interface ScatterRequest {
  opened: OpenedModel;
  skin: number;
  records: readonly StaticPropRecord[];
  content: MapContent;
  lightAt: NonNullable<Layer['lightAt']>;
  /** How the names of the baked light's files may start, best first. */
  lightFiles: readonly string[];
}

async function bakedLight({ opened, content, lightFiles }: ScatterRequest, looks: Looks, index: number) {
  for (const start of lightFiles) {
    const path = `${start}${index}.vhv`;
    try {
      const source = await content.packed.open(path);
      const light = source && readVhv(await ModelBytes.read(source), opened.file.mdl.checksum, looks.vertexCount);
      if (!light) continue;
      const colors = new Uint32Array(light.buffer);
      const ordered = new Uint32Array(looks.shapes.reduce((sum, { order }) => sum + order.length, 0));
      let at = 0;
      for (const { order } of looks.shapes) for (const vertex of order) ordered[at++] = colors[vertex];
      return new Uint8Array(ordered.buffer);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      content.missing.push({ kind: 'model', path, problem: error.problem });
    }
  }
  return undefined;
}

const isDark = ({ cube, sun }: LightProbe) => sun === 0 && cube.every((value) => value === 0);

/** One model in one skin, with all its copies. Undefined if it cannot be drawn. */
export async function loadScatter(request: ScatterRequest): Promise<Scatter | undefined> {
  const { opened, skin, records, content, lightAt } = request;
  const looks = await modelLibraryOf(content).looks(opened, { skin });
  if (!looks || looks.shapes.length === 0) return undefined;
  const meshes = restMeshes(looks.rig, vec3());
  const box = boxPoints(boundsOf(meshes.flatMap(({ positions }) => cornersOf(boundsOf(toPoints(positions))))));
  const center = toTriple(fromSourcePoint(vec3(), ...toTriple(opened.file.mdl.lightingCenter)));

  const copies: ScatterCopy[] = [];
  for (const record of records) {
    const { position, rotation, place } = placementOf(record);
    const bounds = placedBounds(place, box);
    const probe = createLightProbe();
    const point = record.lightingOrigin
      ? fromSourcePoint(vec3(), ...record.lightingOrigin)
      : readVec3(vec3(), transformPoints(place, center), 0);
    // Props are often sunk into the ground or a wall, where there is no light to be had.
    const candidates = [point, vec3(point.x, bounds.max.y, point.z), ...cornersOf(bounds).reverse()];
    let isInMap = false;
    for (const candidate of candidates) {
      isInMap = lightAt(probe, candidate) || isInMap;
      if (isInMap && !isDark(probe)) break;
    }
    if (!isInMap) probe.cube.fill(OUTSIDE_LIGHT);
    const [red, green, blue] = record.tint.map((value) => srgbToLinear(value / 255));
    copies.push({
      position,
      rotation,
      scale: record.scale,
      tint: [red, green, blue],
      bounds,
      range: record.fadeDistance * SOURCE_UNIT,
      probe,
      vertexLight: await bakedLight(request, looks, record.index),
    });
  }
  return { meshes, copies };
}
