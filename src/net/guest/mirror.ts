import { createMirrorStage } from '../../sim/create-simulation.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { NO_BODIES } from '../../sim/physics/bodies.ts';
import { createPlayerState } from '../../sim/players.ts';
import type { Stage } from '../../sim/stage.ts';
import type { PlayerState } from '../../sim/state.ts';
import type { World } from '../../world/world.ts';
import { blendPlayers, type SeenPose, takePose } from '../player-pose.ts';
import { type ChatLine, type Seen, SHARE_STEPS, type ShownPlayer, type Tree, type Welcome } from '../protocol.ts';
import type { Snapshot } from './feed-reader.ts';
import { LoadedModels } from './loaded-models.ts';
import { ShownProps } from './shown-props.ts';
import { showThings, showTree } from './shown-tree.ts';

/** Snapshots kept behind the one shown, since the frame on screen is a little older than the last tick. */
const KEPT_BEHIND = 3;

interface Queued extends Pick<Snapshot, 'number' | 'tree' | 'players' | 'events'> {
  /** Empty once it has been shown. */
  due: (() => void)[];
}

function dress(player: PlayerState, { toolMode, block, ...fields }: ShownPlayer): void {
  Object.assign(player, fields);
  player.toolgun.mode = toolMode;
  if (block) player.builder.hotbar[player.builder.slot] = block;
}

/** A world that another host simulates, shown between two of its snapshots. It has no rigid-body engine. */
export class Mirror {
  readonly stage: Stage;
  readonly props: ShownProps;
  readonly models: LoadedModels;
  /** The moment shown, in snapshots. */
  time = 0;
  /** Its tree is the state's. */
  tree: Tree;
  /** This player is predicted, and not shown from snapshots. */
  ownId = 0;
  onChat?: (line: ChatLine) => void;
  readonly #seconds: number;
  #queue: Queued[] = [];
  #shown = 0;
  #last: { seen: Seen; poses: SeenPose[] } | undefined;
  #matched: Tree['players'] | undefined;
  /** In the tree's order. */
  #others: { shown: ShownPlayer; player: PlayerState | undefined }[] = [];

  constructor(world: World, welcome: Welcome, bodies = NO_BODIES) {
    this.stage = createMirrorStage(world, bodies);
    this.models = new LoadedModels(this.stage);
    this.props = new ShownProps(this.stage, this.models);
    this.tree = welcome.tree;
    this.#seconds = welcome.snapshotTicks * world.tick;
    this.restart(welcome);
  }

  get newest(): number {
    return this.#queue[this.#queue.length - 1].number;
  }

  /** Goes back to the welcome, but for the layers. */
  restart({ snapshot, snapshotTicks, tree, props }: Welcome): void {
    this.props.clear();
    props.forEach((prop, slot) => void (prop && this.props.expect(slot, prop, snapshot)()));
    showTree(this.stage, tree, undefined);
    this.tree = tree;
    this.time = snapshot;
    this.stage.state.tick = snapshot * snapshotTicks;
    this.stage.events = [];
    this.#queue = [{ number: snapshot, tree, players: [], events: [], due: [] }];
    this.#shown = 0;
  }

  /** When its moment is shown, `first` is called and `events` are given out. */
  accept({ number, tree, players, changes, samples }: Snapshot, events: SimulationEvent[], first = () => {}): void {
    const due = changes.flatMap((change) => {
      if ('slot' in change) return this.props.expect(change.slot, change.prop, number);
      return 'chat' in change ? () => this.onChat?.(change.chat) : [];
    });
    this.props.note(samples, this.time);
    this.#queue.push({ number, tree, players, events, due: [first, ...due] });
  }

  /** Moves on to a later moment. Its events, and those passed on the way, are added to the stage's. */
  show(wanted: number): void {
    const queue = this.#queue;
    const time = Math.min(Math.max(wanted, this.time), this.newest);
    while (queue[this.#shown + 1]?.number <= time) {
      const { tree, due, events } = queue[++this.#shown];
      showTree(this.stage, tree, this.tree);
      this.tree = tree;
      for (const action of due.splice(0)) action();
      for (const event of events) this.stage.events.push(event);
    }
    for (; this.#shown > KEPT_BEHIND; this.#shown--) queue.shift();
    this.props.show(time, (time - this.time) * this.#seconds);
    this.time = time;
    const seen = this.seenAt(time);
    showThings(this.stage, this.tree, queue[this.#shown + 1]?.tree ?? this.tree, seen.share / SHARE_STEPS);
    this.#last = { seen, poses: this.playersSeen(seen) };
    this.#showPlayers(this.#last.poses);
  }

  /** A moment at or shortly before the one shown, as a server can find it again. */
  seenAt(time: number): Seen {
    const queue = this.#queue;
    const index = Math.max(
      0,
      queue.findLastIndex(({ number }) => number <= time),
    );
    const [from, to] = [queue[index].number, (queue[index + 1] ?? queue[index]).number];
    const share = to === from ? 0 : Math.floor((Math.max(time - from, 0) / (to - from)) * SHARE_STEPS);
    return { from, to, share };
  }

  playersSeen({ from, to, share }: Seen): SeenPose[] {
    const { seen, poses } = this.#last ?? {};
    if (seen?.from === from && seen.to === to && seen.share === share) return poses!;
    const at = (wanted: number) => this.#queue.find(({ number }) => number === wanted)!.players;
    return blendPlayers(at(from), at(to), share / SHARE_STEPS);
  }

  /** When the tree's players change. */
  #matchPlayers(): void {
    const { players } = this.stage.state;
    const known = new Map(players.map((player) => [player.id, player]));
    const own = known.get(this.ownId);
    const before = new Map(this.#others.map(({ shown }) => [shown.id, shown]));
    this.#others = this.tree.players.map((shown) => {
      const player = shown.id === this.ownId ? undefined : (known.get(shown.id) ?? createPlayerState(shown.id));
      if (player && shown !== before.get(shown.id)) dress(player, shown);
      return { shown, player };
    });
    this.#matched = this.tree.players;
    const all = [...this.#others.flatMap(({ player }) => player ?? []), ...(own ? [own] : [])];
    players.splice(0, players.length, ...all.sort((a, b) => a.id - b.id));
  }

  #showPlayers(poses: readonly SeenPose[]): void {
    // A welcome has no poses, so its players wait for the first snapshot.
    if (this.#matched !== this.tree.players && poses.length === this.tree.players.length) this.#matchPlayers();
    poses.forEach((pose, index) => {
      const { player } = this.#others[index];
      if (!player || player.id === this.ownId) return;
      takePose(player, pose);
      this.hideUnloaded(player);
    });
  }

  /** Until their files have come, a player holds nothing and wears the built-in avatar. */
  hideUnloaded(player: PlayerState): void {
    if (!this.models.has(player.tool)) player.tool = 'hands';
    if (!this.models.has(player.model)) player.model = '';
  }
}
