import { createPlayerSteps, createPlayerTracks, type PlayerFrame } from './player-pose.ts';
import type { Tree, Welcome } from './protocol.ts';
import { BitReader, BitWriter } from './wire/bits.ts';
import type { ByteReader, ByteWriter } from './wire/bytes.ts';
import type { Tracks } from './wire/tracks.ts';

/** The poses of all players. Everyone gets every one, so they are coded once for a whole room. */
export class PlayerTracks {
  #tracks: Map<number, Tracks>;

  constructor(saved: Welcome['tracks'] = []) {
    this.#tracks = new Map(saved.map(([id]) => [id, createPlayerTracks()]));
    for (const [id, numbers] of saved) this.#tracks.get(id)!.numbers(0).set(numbers);
  }

  save(): Welcome['tracks'] {
    return [...this.#tracks].map(([id, track]) => [id, [...track.numbers(0)]]);
  }

  write(out: ByteWriter, frames: readonly PlayerFrame[], snapshot: number): void {
    const bits = new BitWriter(out);
    this.#keep(frames);
    for (const { id, steps } of frames) this.#tracks.get(id)!.write(0, bits, steps, 0, snapshot);
    bits.finish();
  }

  read(from: ByteReader, players: Tree['players'], snapshot: number): PlayerFrame[] {
    const bits = new BitReader(from);
    this.#keep(players);
    return players.map(({ id, model, tool, health }) => {
      const steps = createPlayerSteps();
      this.#tracks.get(id)!.read(0, bits, steps, snapshot);
      return { id, model, tool, health, steps };
    });
  }

  #keep(players: readonly { id: number }[]): void {
    const known = this.#tracks;
    if (known.size === players.length && players.every(({ id }) => known.has(id))) return;
    this.#tracks = new Map(players.map(({ id }) => [id, known.get(id) ?? createPlayerTracks()]));
  }
}
