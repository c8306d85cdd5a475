import { Feed } from '../host/feed.ts';
import type { Ledger } from '../host/ledger.ts';
import type { Deed } from '../host/referee.ts';
import type { SavedWorld } from '../protocol.ts';
import { ByteWriter } from '../wire/bytes.ts';
import { PatchWriter } from '../wire/patches.ts';
import { Words } from '../wire/words.ts';
import { digestOf } from './digest.ts';
import { Check, type Header, Kind, packChunk, packHeader } from './format.ts';

/** Seconds of play in a chunk, which is the most that a crash loses, and from one whole hash to the next. */
const CHUNK_SECONDS = 5;

export interface RecorderOptions extends Pick<Header, 'save' | 'fresh'> {
  /** Takes the file, a piece at a time. */
  write(bytes: Uint8Array): void;
  /** The files that the world uses by now. */
  files(): Promise<SavedWorld['files']>;
}

/** Writes all that a referee does, and the snapshots that it leads to. Make it before the first deed. */
export class Recorder {
  readonly #ledger: Ledger;
  readonly #options: RecorderOptions;
  readonly #feed: Feed;
  readonly #records = new ByteWriter();
  readonly #deeds = new ByteWriter();
  readonly #words = new Words();
  readonly #patches = new PatchWriter(this.#deeds, this.#words);
  readonly #chunkTicks: number;
  /** The last deed of each kind, since the next is most like it. */
  #known: Record<string, Deed> = {};
  #wordsKnown = 0;
  #files: string;
  #listing: Promise<unknown> = Promise.resolve();

  constructor(ledger: Ledger, options: RecorderOptions) {
    const { referee } = ledger;
    const { sim, settings } = referee;
    const before = Math.floor(sim.state.tick / settings.snapshotTicks);
    this.#ledger = ledger;
    this.#options = options;
    this.#feed = new Feed(ledger, { player: 0, welcomed: before, has: before, bytesPerSecond: Infinity });
    this.#chunkTicks = Math.ceil(CHUNK_SECONDS / sim.world.tick);
    this.#files = JSON.stringify(options.save.files);
    options.write(packHeader({ settings, firstSnapshot: before + 1, save: options.save, fresh: options.fresh }));
    referee.onDeed = (deed) => this.#noteDeed(deed);
  }

  /** Call after the ledger's `record`. */
  noteSnapshot(): void {
    this.#record(Kind.snapshot, this.#feed.write()!);
  }

  /** Ends with the hash of the moment of the call. */
  async finish(): Promise<void> {
    this.#ledger.referee.onDeed = undefined;
    this.#noteDeed({ do: 'rules', rules: {} }, true);
    await this.#listing;
    if (this.#records.length > 0) this.#options.write(packChunk(this.#records.take()));
  }

  #noteDeed(deed: Deed, isLast = false): void {
    const { sim } = this.#ledger.referee;
    const out = this.#deeds;
    const endsChunk = isLast || (deed.do === 'step' && sim.state.tick % this.#chunkTicks === 0);
    this.#words.write(out, deed.do);
    this.#known[deed.do] = this.#patches.write(this.#known[deed.do], deed);
    out.byte(endsChunk ? Check.hash : deed.do === 'step' ? Check.digest : Check.none);
    if (endsChunk) out.text(sim.hash());
    else if (deed.do === 'step') out.count(digestOf(sim));
    if (endsChunk) this.#flush();
  }

  #flush(): void {
    const block = new ByteWriter();
    this.#words.teach(block, this.#wordsKnown);
    this.#wordsKnown = this.#words.count;
    block.absorb(this.#deeds);
    this.#record(Kind.deeds, block.take());
    this.#options.write(packChunk(this.#records.take()));
    this.#listing = this.#options.files().then(
      (files) => {
        const text = JSON.stringify(files);
        if (text !== this.#files) this.#record(Kind.files, new TextEncoder().encode(text));
        this.#files = text;
      },
      // A file that has gone is missed when the recording is opened, and named then.
      () => {},
    );
  }

  #record(kind: number, bytes: Uint8Array): void {
    this.#records.byte(kind);
    this.#records.block(bytes);
  }
}
