import { signatureOf, viewOf } from './bytes.ts';

export const SUPPORTED_MAPS = 'Propyard reads Source maps for PC, versions 19 to 21.';

const BY_SIGNATURE: readonly (readonly [string, string])[] = [
  ['PSBV', 'a big-endian console map (Xbox 360 or PlayStation 3)'],
  ['rBSP', 'a Titanfall or Apex Legends map'],
  ['RBSP', 'a Quake 3 engine map (Raven)'],
  ['FBSP', 'a Quake 3 engine map (Qfusion)'],
  ['QBSP', 'a Quake 2 map'],
  ['BSP2', 'a Quake 1 map'],
  ['2PSB', 'a Quake 1 map'],
  ['VTF\0', 'a VTF texture, not a map'],
  ['IDST', 'a model, not a map'],
  ['\x34\x12\xaa\x55', 'a VPK archive, not a map'],
  ['GMAD', "a Garry's Mod add-on, not a map: mount it"],
  ['PK\x03\x04', 'a zip archive, not a map: mount it or unpack it'],
  ['Rar!', 'a RAR archive, not a map: unpack it first'],
  ['7z\xbc\xaf', 'a 7-Zip archive, not a map: unpack it first'],
  ['\x1f\x8b', 'a gzip file, not a map: unpack it first'],
  ['versioninfo', 'the Hammer source of a map (VMF): compile it first'],
  ['version https://git-lfs', 'a Git LFS pointer, not the map itself: run "git lfs pull"'],
];

/** What a file that is not a Source map for PC seems to be, to follow "This is". */
export function describeForeignFile(head: Uint8Array): string {
  const text = signatureOf(head, 64);
  const known = BY_SIGNATURE.find(([signature]) => text.startsWith(signature));
  if (known) return known[1];
  if (/^\s*<(!doctype|html)/i.test(text)) return 'a web page, not a map: the download may have failed';
  if (head.length >= 8) {
    const view = viewOf(head);
    if (view.getInt32(0, true) === 29) return 'a Quake 1 map';
    if (view.getInt32(0, true) === 30) return 'a GoldSrc map (Half-Life 1, Counter-Strike 1.6)';
    if (text.startsWith('IBSP')) {
      const version = view.getInt32(4, true);
      if (version === 38) return 'a Quake 2 map';
      return version === 46 || version === 47 ? 'a Quake 3 map' : `a Quake engine map (IBSP version ${version})`;
    }
  }
  return 'not a map: it does not start with "VBSP"';
}

/** The same for a Source map whose records are laid out differently. */
export function describeForeignVersion(version: number): string {
  if (version === 25) return 'a Strata Source map (version 25)';
  return `a Source map of version ${version}`;
}
