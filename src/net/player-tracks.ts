import { createPlayerSteps, createPlayerTrack, type PlayerFrame } from './player-pose.ts';
import type { Tree, Welcome } from './protocol.ts';
import { BitReader, BitWriter } from './wire/bits.ts';
import type { ByteReader, ByteWriter } from './wire/bytes.ts';
import type { Track } from './wire/track.ts';

/** The poses of all players. Everyone gets every one, so they are coded once for a whole room. */
export class PlayerTracks {
  #tracks: Map<number, Track>;

  constructor(saved: Welcome['tracks'] = []) {
    this.#tracks = new Map(saved.map(([id, numbers]) => [id, createPlayerTrack().load(numbers)]));
  }

  save(): Welcome['tracks'] {
    return [...this.#tracks].map(([id, track]) => [id, track.save()]);
  }

  write(out: ByteWriter, frames: readonly PlayerFrame[], snapshot: number): void {
    const bits = new BitWriter(out);
    this.#keep(frames);
    for (const { id, steps } of frames) this.#tracks.get(id)!.write(bits, steps, snapshot);
    bits.finish();
  }

  read(from: ByteReader, players: Tree['players'], snapshot: number): PlayerFrame[] {
    const bits = new BitReader(from);
    this.#keep(players);
    return players.map(({ id, model, tool, health }) => {
      const steps = createPlayerSteps();
      this.#tracks.get(id)!.read(bits, steps, snapshot);
      return { id, model, tool, health, steps };
    });
  }

  #keep(players: readonly { id: number }[]): void {
    const known = this.#tracks;
    if (known.size === players.length && players.every(({ id }) => known.has(id))) return;
    this.#tracks = new Map(players.map(({ id }) => [id, known.get(id) ?? createPlayerTrack()]));
  }
}
