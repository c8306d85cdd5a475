// Free of three.js, so that menus and the console can load it before any view exists.

export const QUALITIES = ['low', 'medium', 'high', 'auto'] as const;
export type Quality = (typeof QUALITIES)[number];
/** What is being drawn: `auto` is always at one of these. */
export type QualityLevel = Exclude<Quality, 'auto'>;

/** In metres. 0 leaves it to the quality, and any other counts as at least `least`. */
export const VIEW_DISTANCE = { default: 0, min: 0, least: 32, max: 512 } as const;

export interface ViewSwitch {
  /** Its name in the console. */
  variable: string;
  help: string;
  default: boolean;
}

export const VIEW_SWITCHES = {
  noCull: { variable: 'r_nocull', help: 'draw back faces, and meshes out of view', default: false },
  noVis: { variable: 'r_novis', help: "ignore a map's visibility data", default: false },
  oneMaterial: { variable: 'r_onematerial', help: 'draw every surface in plain grey', default: false },
  noSky: { variable: 'r_nosky', help: 'hide the sky, and show what its surfaces cover', default: false },
  collision: { variable: 'r_collision', help: 'outline nearby collision, through walls', default: false },
  steps: { variable: 'r_steps', help: 'colour traced shapes by the steps that each ray took', default: false },
  contactShadows: { variable: 'r_contactshadows', help: 'a soft mark under props and players', default: true },
  tileVariation: { variable: 'r_tilevariation', help: 'vary each brick, slab and plank by hash', default: true },
  vertexAo: { variable: 'r_vertexao', help: 'shade baked into the corners of blocks', default: true },
  fog: { variable: 'r_fog', help: 'fade the distance into the sky', default: true },
  aces: { variable: 'r_aces', help: 'ACES tone mapping, where the world asks for it', default: true },
  sunDisc: { variable: 'r_sundisc', help: 'the sun and its halo', default: true },
  shadows: { variable: 'r_shadows', help: "the sun's shadow maps", default: true },
  softShadows: { variable: 'r_softshadows', help: 'filter shadow edges and hold them still', default: true },
  pbr: { variable: 'r_pbr', help: 'relief and gloss of generated materials', default: true },
  waves: { variable: 'r_waves', help: 'waves on water, or the classic flat look', default: true },
  ssao: { variable: 'r_ssao', help: 'screen-space ambient occlusion, at high quality', default: true },
} as const satisfies Record<string, ViewSwitch>;

export type ViewSwitchName = keyof typeof VIEW_SWITCHES;

export interface ViewSettings extends Record<ViewSwitchName, boolean> {
  quality: Quality;
  /** How far an endless world is drawn: see `VIEW_DISTANCE`. */
  viewDistance: number;
}

export const DEFAULT_VIEW_SETTINGS: Readonly<ViewSettings> = {
  quality: 'auto',
  viewDistance: VIEW_DISTANCE.default,
  ...(Object.fromEntries(Object.entries(VIEW_SWITCHES).map(([name, entry]) => [name, entry.default])) as Record<
    ViewSwitchName,
    boolean
  >),
};

function fits(name: string, value: unknown): boolean {
  if (name === 'viewDistance') return typeof value === 'number' && value >= 0 && value <= VIEW_DISTANCE.max;
  return name === 'quality' ? QUALITIES.includes(value as Quality) : typeof value === 'boolean';
}

/** A key that is given as undefined is left as it was. */
export function changeSettings(settings: Readonly<ViewSettings>, changes: Partial<ViewSettings>): ViewSettings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(DEFAULT_VIEW_SETTINGS, name)) throw new RangeError(`A view has no setting "${name}".`);
    if (!fits(name, value)) throw new RangeError(`The view's setting "${name}" cannot be ${JSON.stringify(value)}.`);
  }
  return { ...settings, ...Object.fromEntries(given) };
}
