// What the command line and the page both check. The page imports this file, so it must not import Node's modules.

/** Degrees across a 4:3 view, as Source measures it. */
export const FOV = { default: 100, min: 10, max: 170 } as const;

/** The number that `text` spells in plain decimals, if it lies in the range. */
export function numberIn(text: string, { min, max }: { min: number; max: number }): number | undefined {
  const value = /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : Number.NaN;
  return value >= min && value <= max ? value : undefined;
}

/** Console commands that only a page can carry out, besides the view's switches, which all start with `r_`. */
export const PAGE_COMMANDS = [
  'camera',
  'clear',
  'debug',
  'fov',
  'missing',
  'music_volume',
  'quality',
  'sensitivity',
  'viewdistance',
  'volume',
] as const;

export function isPageStatement(statement: string): boolean {
  const [name] = statement.trim().toLowerCase().split(/\s/);
  return name.startsWith('r_') || PAGE_COMMANDS.some((known) => known === name);
}
