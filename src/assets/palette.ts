/** The colours of all built-in art, as sRGB 0xRRGGBB: warm stone and wood, with orange and teal as accents. */
export const PALETTE = {
  white: 0xf4f1ea,
  cream: 0xe9dcc3,
  sand: 0xdcc697,
  stone: 0xb5a992,
  concrete: 0xb9b7b0,
  steel: 0x9aa3ab,
  slate: 0x4a5561,
  ink: 0x23282f,
  grass: 0x65904a,
  straw: 0x97a55c,
  leaf: 0x4a7d3c,
  wood: 0xc79a62,
  bark: 0x7d5a3a,
  brick: 0xb4624a,
  red: 0xd2453a,
  orange: 0xe8743b,
  yellow: 0xf2bd3c,
  teal: 0x2fa3a8,
  blue: 0x3f7fc4,
  water: 0x1f8fa8,
  ice: 0xbfe4ea,
  glow: 0x4fd8ff,
} as const;

/** A palette colour as world files write it. */
export function paletteColor(name: keyof typeof PALETTE): string {
  return `#${PALETTE[name].toString(16).padStart(6, '0')}`;
}
