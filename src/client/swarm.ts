import type { NetStats } from '../net/guest/net-stats.ts';
import { Connection, type ConnectOptions, type RoomGame } from './connection.ts';
import { SwarmPlayer } from './swarm-player.ts';

export interface SwarmOptions extends Pick<ConnectOptions, 'room' | 'password' | 'lag'> {
  players: number;
  /** Of play, counted from when all have joined. */
  seconds: number;
}

export interface SwarmReport {
  players: number;
  disconnects: number;
  /** Hitscan shots fired. */
  shots: number;
  /** Of the shots that hit on the shooter's screen, the share that the server confirmed. Null if none hit. */
  hitAgreement: number | null;
  /** For each client. */
  correctionsPerMinute: number;
  /** For each client, downstream. */
  bytesPerSecond: number;
  /** Shots that hit on screen, and that `hitAgreement` is a share of. */
  hits: number;
  /** Hits on screen by shooters who were already dead on the server, which fires nothing for them. Not among `hits`. */
  hitsAfterDeath: number;
  /** The mean round trip, in milliseconds, as the server measured it. */
  ping: number;
}

/** Seconds that are caught up on after a stall. */
const MOST_BEHIND = 0.25;
/** Seconds before anything is counted. Until its code is compiled, one process cannot keep many clients on time. */
const WARM_UP = 3;

interface Member {
  connection: Connection;
  game: RoomGame;
  brain: SwarmPlayer;
}

async function play(members: readonly Member[], seconds: number): Promise<void> {
  const period = members[0].game.simulation.world.tick * 1000;
  const end = performance.now() + seconds * 1000;
  for (let due = performance.now(); performance.now() < end; due += period) {
    due = Math.max(due, performance.now() - MOST_BEHIND * 1000);
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, due - performance.now())));
    for (const { connection, game, brain } of members) {
      if (connection.status === 'closed') continue;
      game.simulation.step([brain.command()]);
      game.flush();
    }
  }
}

/** Joins a room with headless clients that fight, and reports how the network served them. */
export async function runSwarm(
  link: string | URL,
  { players, seconds, ...options }: SwarmOptions,
): Promise<SwarmReport> {
  const connections: Connection[] = [];
  const members: Member[] = [];
  let disconnects = 0;
  const total = (key: Exclude<keyof NetStats, 'graph' | 'lastShot' | `note${string}`>) =>
    members.reduce((sum, { game }) => sum + game.stats[key], 0);
  const totals = () => (['shots', 'hits', 'confirmed', 'hitsAfterDeath', 'corrections', 'bytes'] as const).map(total);
  try {
    for (let index = 1; index <= players; index++) {
      const connection = await Connection.open(link, { ...options, nick: `Swarm ${index}` });
      connections.push(connection);
      connection.onStatus = (status) => void (status !== 'connected' && disconnects++);
    }
    for (const [index, game] of (await Promise.all(connections.map((each) => each.enter()))).entries())
      members.push({ connection: connections[index], game, brain: new SwarmPlayer(game.simulation, game.player) });
    await play(members, WARM_UP);
    const before = totals();
    await play(members, seconds);
    const [shots, hits, confirmed, hitsAfterDeath, corrections, bytes] = totals().map(
      (sum, index) => sum - before[index],
    );
    const pings = members.map(({ game }) => game.members.find(({ player }) => player === game.player)?.ping ?? 0);
    return {
      ...{ players, disconnects, shots },
      hitAgreement: hits > 0 ? confirmed / hits : null,
      correctionsPerMinute: (corrections / players / seconds) * 60,
      bytesPerSecond: Math.round(bytes / players / seconds),
      ...{ hits, hitsAfterDeath, ping: Math.round(pings.reduce((sum, ping) => sum + ping) / players) },
    };
  } finally {
    await Promise.all(connections.map((connection) => connection.leave()));
    for (const { game } of members) game.dispose();
  }
}
