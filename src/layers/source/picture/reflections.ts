import { fromSourcePoint } from '../../../core/units.ts';
import { vec3 } from '../../../core/vec3.ts';
import type { LayerGeometry } from '../../../world/layer-geometry.ts';
import type { MapContent } from '../map-content.ts';

/** As many as the compiler allows. */
const MOST_CUBEMAPS = 1024;
const CUBEMAP = /^materials\/(maps\/.+\/(?:c(-?\d+)_(-?\d+)_(-?\d+)|cubemapdefault))(?:\.hdr)?\.vtf$/;

/** The packed cubemaps. They are found by name, since their folder is what the map was called when it was compiled. */
export async function loadReflections({ packed, materials }: MapContent): Promise<LayerGeometry['reflections']> {
  const matches = (await packed.list('materials/maps'))
    .map((path) => CUBEMAP.exec(path))
    .filter((match) => match !== null);
  const placed = matches.filter((match) => match[2] !== undefined);
  const byName = new Map((placed.length > 0 ? placed : matches).map((match) => [match[1], match]));
  const reflections = [];
  for (const [, name, x = 0, y = 0, z = 0] of [...byName.values()].slice(0, MOST_CUBEMAPS)) {
    const cube = await materials.cube(name);
    if (cube) reflections.push({ position: fromSourcePoint(vec3(), Number(x), Number(y), Number(z)), cube });
  }
  return reflections;
}
