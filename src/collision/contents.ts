/** What fills a piece of space, as bits. A trace's `mask` says which of them stop it. */
export const Contents = {
  Empty: 0,
  /** Alone, this is a player clip. */
  BlocksPlayers: 1,
  BlocksProps: 2,
  /** Stops aim, sight and bullets. A grate lacks it. */
  BlocksRays: 4,
  /** All three of the above. */
  Solid: 7,
  Water: 8,
  Ladder: 16,
} as const;
