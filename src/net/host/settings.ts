import type { RoomRules } from '../protocol.ts';

export interface HostSettings extends RoomRules {
  /** Downstream, for each client. */
  bytesPerSecond: number;
  /** Snapshots a second, as nearly as whole ticks allow. */
  snapshotRate: number;
  /** How far back a shot may be judged. 0 turns lag compensation off. */
  rewindMs: number;
  /** Clients are not told the seed of weapons' spread, so they cannot cancel it, nor predict it. */
  secretSpread: boolean;
}

export const HOST_DEFAULTS: Readonly<HostSettings> = {
  cheats: false,
  ownership: false,
  propLimit: 200,
  bytesPerSecond: 22_000,
  snapshotRate: 30,
  rewindMs: 300,
  secretSpread: false,
};
