import type { OwnViewmodel } from '../assets/puppet/own-viewmodel.ts';
import type { ByteSource } from '../core/files.ts';

export interface OwnSound {
  /** Takes, of which one is played each time. */
  files: readonly ByteSource[];
  volume: number;
  pitch: number;
  /** Metres at which it has died away. */
  range?: number;
}

/** What a game brings to be seen and heard, by names in lower case. Its avatars are in the catalog. */
export interface Look {
  /** What new players wear, or `''`. */
  avatar: string;
  viewmodels: ReadonlyMap<string, OwnViewmodel>;
  sounds: ReadonlyMap<string, OwnSound>;
  music: ReadonlyMap<string, { file: ByteSource; volume: number }>;
}

export const NO_LOOK: Look = { avatar: '', viewmodels: new Map(), sounds: new Map(), music: new Map() };
