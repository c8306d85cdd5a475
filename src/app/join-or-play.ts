import { InputError } from '../core/errors.ts';
import type { RoomListing } from '../net/routes.ts';
import { stageOf } from '../sim/create-simulation.ts';
import type { FirstWorld, JoinOptions } from './app-types.ts';
import type { Session } from './session.ts';

/** Milliseconds that a server is given to answer. */
const PATIENCE = 6000;
const BOTS = 3;

/** The fullest room that has a place, or else a new one. */
function quickPlay(rooms: readonly RoomListing[]): string | undefined {
  const isPublic = ({ name }: RoomListing) => /^(main|quick-\d+)$/.test(name);
  const open = rooms.find((room) => isPublic(room) && room.players < room.maxPlayers);
  return open?.name ?? (rooms.some(isPublic) ? `quick-${rooms.filter(isPublic).length + 1}` : undefined);
}

async function join(session: Session, options: JoinOptions): Promise<void> {
  const { listRooms } = await import('../client/index.ts');
  const late = new Promise<never>((_, reject) =>
    setTimeout(() => reject(new InputError('The server did not answer.')), PATIENCE),
  );
  const { rooms } = await Promise.race([listRooms(options.url), late]);
  await session.join({ ...options, room: options.room ?? quickPlay(rooms) });
}

/** For a published game, which must be playable when its server is down, full or of another version. */
export async function joinOrPlay(session: Session, first: FirstWorld & { join: JoinOptions }): Promise<void> {
  try {
    await join(session, first.join);
  } catch (error) {
    session.setMode(undefined);
    session.menu.value = session.manual ? undefined : 'ready';
    if (!(await session.worlds.open(() => ({ ...first, join: undefined })))) return;
    const { rules, game } = stageOf(session.game.value!.simulation);
    // A game with rules says for itself who plays.
    for (let bots = 0; bots < BOTS && !rules.tick; bots++) game.addBot();
    session.notices.add('The server cannot be joined, so you are playing against bots.');
    session.console.write('failure', (error as Error).message);
  }
}
