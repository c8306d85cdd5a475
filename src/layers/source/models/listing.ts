import type { Listing } from '../../../assets/model.ts';
import { baseName } from '../../../core/files.ts';
import { HALF_PI } from '../../../core/math.ts';

/** From its normalised path alone, since a game has too many models to read them for a menu. */
export function listMdl(path: string): Listing {
  const label = baseName(path).replace(/\.mdl$/, '');
  const isHeld = /^[vc]_(?!arms)/.test(label);
  const category = isHeld ? 'Viewmodels' : `${path.split('/').slice(0, -1).slice(0, 2).join('/')}/`;
  // Source's models face +X.
  return { label, category, isHeld, turn: HALF_PI };
}
