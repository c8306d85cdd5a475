/** A button that runs a console line. */
export interface HudAction {
  label: string;
  run: string;
}

export interface HudRow {
  cells: readonly string[];
  /** Gives it that team's colour. */
  team?: string;
  /** `heading` is a line such as a team's total; `me` is the reader's own; `faint` is for the dead. */
  style?: 'heading' | 'me' | 'faint';
}

export interface HudTable {
  title: string;
  columns: readonly string[];
  rows: readonly HudRow[];
}

/** Points about a middle, with right and up positive. The last is drawn as the newest. */
export interface HudPlot {
  title: string;
  points: readonly (readonly [number, number])[];
  /** From the middle to an edge, in the units of the points. */
  reach: number;
  /** The radii of circles about the middle. */
  rings?: readonly number[];
  /** Lines of text below it. */
  notes?: readonly string[];
}

/** The end of a game or a round. */
export interface HudResult {
  title: string;
  text?: string;
  isLoss?: boolean;
  figures?: readonly { label: string; value: string }[];
  /** The mouse is freed for them. */
  actions?: readonly HudAction[];
}

/** What a player's screen shows. It is plain data, and never read as markup. */
export interface Hud {
  /** Small, in a corner: a score, a clock. */
  stats?: readonly { label: string; value: string; team?: string }[];
  /** One line that says what to do. */
  goal?: string;
  /** Large, in the middle. */
  banner?: { title: string; text?: string };
  /** Across the top, such as a boss's health. `share` is from 0 to 1. */
  bar?: { label: string; share: number };
  /** Shown while the scoreboard's key is held, and with a `result`. */
  table?: HudTable;
  plot?: HudPlot;
  result?: HudResult;
  /** Buttons in the pause menu. */
  actions?: readonly HudAction[];
  /** Offers the panel of the numbers of the weapon in hand, on the spawn menu's key. */
  tunesWeapons?: boolean;
  /** Which of the game's `music` this player hears, or false for none. The first by default. */
  music?: string | false;
}
