const MEGABYTE = 1024 * 1024;

/** Input past a limit is refused at once. docs/limits.md lists them for users. */
export const LIMITS = {
  /** A world file or a script. */
  documentBytes: 8 * MEGABYTE,
  /** Its words, marks and spaces. Each costs a few hundred bytes while it is read. */
  documentTokens: 4_000_000,
  /** Anchors count too. */
  documentAliases: 10_000,
  /** Of lists and records, in YAML and JSON. */
  nesting: 700,
  jsonValues: 64_000_000,
  jsonGroups: 8_000_000,
  /** A PNG or JPEG file. */
  pictureBytes: 256 * MEGABYTE,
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
  /** Packed data may swell this many times, or to that size if it is more. Real maps swell less than 20 times. */
  swelling: 200,
  anySwellingBytes: 128 * MEGABYTE,
  /** In one VPK or GMA archive, and in a zip, whose entries cost far more. */
  archiveFiles: 1_000_000,
  zipFiles: 200_000,
} as const;

/** The most that so many packed bytes may unpack to. */
export function swellingOf(packedBytes: number): number {
  return Math.max(LIMITS.anySwellingBytes, LIMITS.swelling * packedBytes);
}
