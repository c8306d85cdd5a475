import { InputError } from '../../core/errors.ts';
import { normalizePath } from '../../core/files.ts';
import { viewOf } from './formats/bytes.ts';
import { type Entity, numberOf, readEntities } from './formats/entities.ts';
import { FACE_LUMPS, readFaces } from './formats/face-lumps.ts';
import { readGameLump, readStaticProps, STATIC_PROPS_ID } from './formats/game-lump.ts';
import { readTextures, SurfaceFlag, TEXTURE_LUMPS } from './formats/texture-lumps.ts';
import type { LoadedMap } from './load-map.ts';

/** Something that a map names directly. Materials and skies are named as the map names them, the rest by path. */
export interface AssetUse {
  kind: 'material' | 'sky' | 'model' | 'sound';
  name: string;
  usedBy: string;
  skin?: number;
}

const OVERLAY_BYTES = 352;
const PLANE_BYTES = 20;
const SKY_SIDES = ['rt', 'lf', 'up', 'dn', 'ft', 'bk'];
/** Keys whose value is a material even when it has no ending. */
const MATERIAL_KEY = /^(texture|ropematerial|overlayname\d*|overlaymaterial|smokematerial|spritename|material)$/;
/** What a sound's name may start with, to say how it is played. */
const SOUND_MARKS = /^[*#@><^)(}$!?&~`+%]+/;
/** The compiler folds these into other lumps, or only the editor reads them. */
const UNREAD_KEYS = new Set(['detailmaterial', 'detailvbsp', 'comments', 'targetname']);

const counted = (count: number, what: string) => `${count} ${what}${count === 1 ? '' : 's'}`;

function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function describeEntity({ classname, values }: Entity): string {
  const [name, origin] = [values.get('targetname'), values.get('origin')];
  return `${classname}${name ? ` "${name}"` : ''}${origin ? ` at ${origin}` : ''}`;
}

/** By the look of each value, so that classes which are not simulated count too. */
function usesOfEntity(entity: Entity): AssetUse[] {
  return [...entity.values].flatMap(([key, written]): AssetUse[] => {
    const value = normalizePath(written);
    const use = (kind: AssetUse['kind'], name: string) => [
      { kind, name, usedBy: describeEntity(entity), skin: numberOf(entity, 'skin') },
    ];
    if (value === '' || UNREAD_KEYS.has(key)) return [];
    if (/\.(wav|mp3|ogg)$/.test(value)) return use('sound', normalizePath(`sound/${value.replace(SOUND_MARKS, '')}`));
    if (value.endsWith('.mdl')) return use('model', value);
    // A breakable's "material" is a number.
    if (!/\.(vmt|spr)$/.test(value) && !(MATERIAL_KEY.test(key) && /[a-z]/.test(value))) return [];
    return use('material', value.replace(/^materials\/|\.(vmt|spr)$/g, ''));
  });
}

async function usesOfStaticProps({ bsp, runJob }: LoadedMap): Promise<AssetUse[]> {
  const { game } = await bsp.readLumps(['game']);
  const records = await readGameLump(bsp.source, game, STATIC_PROPS_ID, runJob)
    .then(readStaticProps)
    .catch((error) => (error instanceof InputError ? [] : Promise.reject(error)));
  return [...tally(records.map(({ model, skin }) => `${skin} ${model}`))].map(([key, count]) => ({
    kind: 'model',
    name: key.slice(key.indexOf(' ') + 1),
    skin: Number.parseInt(key, 10),
    usedBy: counted(count, 'static prop'),
  }));
}

/** Faces that are never drawn, such as triggers and nodraw, use nothing. */
export async function findAssetUses(map: LoadedMap): Promise<AssetUse[]> {
  const lumps = await map.bsp.readLumps([...TEXTURE_LUMPS, ...FACE_LUMPS, 'planes', 'overlays', 'entities']);
  const { texdata, texdataOf, flags } = readTextures(lumps);
  const faces = readFaces(lumps, lumps.planes.bytes.length / PLANE_BYTES, flags.length);
  const faceTexinfos = Array.from({ length: faces.count }, (_, index) => faces.face(index).texinfo);
  const overlays = viewOf(lumps.overlays.bytes);
  const overlayTexinfos = Array.from({ length: overlays.byteLength / OVERLAY_BYTES }, (_, index) =>
    overlays.getInt16(index * OVERLAY_BYTES + 4, true),
  );
  const materialUses = (texinfos: number[], what: string) =>
    [...tally(texinfos.flatMap((texinfo) => texdata[texdataOf[texinfo]]?.name ?? []))].map(
      ([name, count]): AssetUse => ({ kind: 'material', name, usedBy: counted(count, what) }),
    );
  const { skyName } = map.space;
  const showsSky = skyName && faceTexinfos.some((texinfo) => flags[texinfo] & SurfaceFlag.Sky);
  return [
    ...materialUses(
      faceTexinfos.filter((texinfo) => !(flags[texinfo] & (SurfaceFlag.Sky | SurfaceFlag.Hidden))),
      'face',
    ),
    ...materialUses(overlayTexinfos, 'overlay'),
    ...(showsSky ? SKY_SIDES : []).map(
      (side): AssetUse => ({ kind: 'sky', name: `skybox/${skyName}${side}`, usedBy: 'the sky' }),
    ),
    ...(await usesOfStaticProps(map)),
    ...readEntities(lumps.entities).flatMap(usesOfEntity),
  ];
}
