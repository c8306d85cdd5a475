const MEGABYTE = 1024 * 1024;

/** Input past a limit is refused at once. docs/limits.md lists them for users. */
export const LIMITS = {
  /** A world file or a script. */
  documentBytes: 8 * MEGABYTE,
  documentAliases: 1000,
  /** Metres from the origin on any axis. */
  coordinate: 1e8,
  layers: 256,
  props: 10_000,
  /** Constraints and thrusters together. */
  attachments: 20_000,
  entities: 20_000,
  /** Inputs on their way to entities. */
  signals: 10_000,
  /** Steps that a player can undo. */
  undoSteps: 200,
  /** Cells that one `fill` or `paste` changes, and a fill's width and depth. */
  editCells: 2_000_000,
  editSide: 512,
  saveBytes: 256 * MEGABYTE,
  /** A recording, packed and unpacked. */
  replayBytes: 1024 * MEGABYTE,
  consoleLine: 4096,
  /** All steps of one script together: about two days of play. */
  scriptTicks: 10_000_000,
  /** A map, and any one part of it, once unpacked. */
  mapBytes: 1536 * MEGABYTE,
} as const;
