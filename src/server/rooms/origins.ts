import { matchMaker } from '@colyseus/core';
import { type HostWorldOptions, webAddress } from './options.ts';

const SHARED_KEY = 'propyard:origins';

/** Which pages may join. Without this, any site that a player visits could reach a server on their own network. */
export class Origins {
  readonly #allowed: Set<string>;
  readonly #isShared: boolean;
  readonly #allowsAll: boolean;

  constructor({ publicUrl, allowOrigins = [], redis }: HostWorldOptions) {
    const named = [publicUrl ?? [], allowOrigins.filter((origin) => origin.trim() !== '*')].flat();
    this.#allowed = new Set(named.map((origin) => (origin.trim() === 'null' ? 'null' : webAddress(origin).origin)));
    this.#allowsAll = allowOrigins.some((origin) => origin.trim() === '*');
    this.#isShared = redis !== undefined;
  }

  /** `host` must have been checked. Programs that are not browsers send no origin. */
  async admits(origin: string | undefined, host: string | undefined): Promise<boolean> {
    if (origin === undefined || this.#allowsAll || this.#allowed.has(origin)) return true;
    if (URL.parse(origin)?.host === host?.toLowerCase()) return true;
    return this.#isShared && Boolean(await matchMaker.presence.sismember(SHARED_KEY, origin));
  }

  /** A page that this process admits may be sent on to a room of another. */
  async vouchFor(origin: string | undefined): Promise<void> {
    if (this.#isShared && origin !== undefined && !this.#allowsAll) await matchMaker.presence.sadd(SHARED_KEY, origin);
  }
}
