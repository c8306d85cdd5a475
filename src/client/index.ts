// The `propyard/client` entry point. It runs in Node and in the browser, and loads no rigid-body engine.

export type { GraphPoint, JudgedShot, NetStats } from '../net/guest/net-stats.ts';
export type { ChatLine, Member, RoomRules } from '../net/protocol.ts';
export type { RoomList, RoomListing } from '../net/routes.ts';
export {
  Connection,
  type ConnectionStatus,
  type ConnectOptions,
  type EnterOptions,
  listRooms,
  type RoomGame,
} from './connection.ts';
export type { Lag } from './delay-line.ts';
export type { Download } from './remote-files.ts';
export { JoinError } from './socket.ts';
export { runSwarm, type SwarmOptions, type SwarmReport } from './swarm.ts';
