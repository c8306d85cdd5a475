import type { BspFile } from '../formats/bsp-file.ts';
import { numberOf, readEntities } from '../formats/entities.ts';
import { readRecords } from '../formats/lump.ts';
import { BrushContents } from '../formats/tree-lumps.ts';

export async function pictureFacts(bsp: BspFile): Promise<{ has3dSky: boolean; fog: boolean; water: boolean }> {
  const lumps = await bsp.readLumps(['entities', 'brushes']);
  const entities = readEntities(lumps.entities);
  const fog = entities.find(({ classname }) => classname === 'env_fog_controller');
  return {
    has3dSky: entities.some(({ classname }) => classname === 'sky_camera'),
    fog: fog !== undefined && numberOf(fog, 'fogenable') !== 0,
    water: readRecords(lumps.brushes, 12, (view, at) => view.getInt32(at + 8, true) & BrushContents.Liquid).some(
      Boolean,
    ),
  };
}
