import { useEffect, useState } from 'preact/hooks';
import { listRooms, type RoomListing } from '../../client/index.ts';
import { ROOM_NAME } from '../../net/routes.ts';
import { Dialog, Sheet } from '../ui/dialog.tsx';
import { GameButtons, MenuButton, MissingButton } from '../ui/menus.tsx';
import { Wordmark } from '../ui/wordmark.tsx';
import { titleOf } from '../ui/world-chooser.tsx';
import { Invitation, NickField, PlayerList, type Props } from './parts.tsx';

/** Milliseconds between looks at the list of rooms. */
const POLL = 3000;

/** In place of the pause menu. */
export function RoomMenu({ session, online }: Props) {
  const game = session.game.value;
  if (!game) return null;
  return (
    <Dialog label="Menu" class="py-pause">
      <div class="py-scroll">
        <Wordmark />
        <h1>{titleOf(game.simulation.world.name)}</h1>
        <p role="status">
          {session.contextLost.value
            ? 'The graphics were lost. Waiting for them to return…'
            : `Room ${online.room.value}. The game goes on.`}
        </p>
        <nav>
          <button type="button" class="py-button py-primary" onClick={() => session.play()}>
            Resume
          </button>
          <GameButtons session={session} />
          <MenuButton session={session} menu="worlds" label="Rooms" />
          <MenuButton session={session} menu="settings" label="Settings" />
          <MissingButton session={session} />
          {session.hasStartScreen.value && (
            <button type="button" class="py-button" onClick={() => session.leaveMode()}>
              Play alone
            </button>
          )}
        </nav>
      </div>
      <aside class="py-company py-panel py-scroll">
        <PlayerList session={session} online={online} />
        <NickField online={online} />
        <Invitation online={online} />
      </aside>
    </Dialog>
  );
}

function NewRoom({ online }: Pick<Props, 'online'>) {
  const [written, setWritten] = useState('');
  const name = written.trim().toLowerCase().replace(/\s+/g, '-');
  const isFit = ROOM_NAME.test(name);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (isFit) online.goTo(name);
  }
  return (
    <form onSubmit={submit}>
      <div class="py-entry">
        <input
          type="text"
          aria-label="Name of a new room"
          placeholder="Name a new room"
          maxLength={32}
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setWritten(currentTarget.value)}
        />
        <button type="submit" disabled={!isFit}>
          Open it
        </button>
      </div>
      {name !== '' && !isFit && <p class="py-failure">Use the letters a to z, digits and hyphens.</p>}
    </form>
  );
}

export function RoomsMenu({ session, online }: Props) {
  const [rooms, setRooms] = useState<RoomListing[] | string>('Looking for rooms…');
  useEffect(() => {
    const look = () =>
      listRooms(online.server).then(
        (list) => setRooms(list.rooms),
        (error) => setRooms(error.message),
      );
    const timer = setInterval(look, POLL);
    look();
    return () => clearInterval(timer);
  }, []);
  return (
    <Sheet title="Rooms" narrow onBack={() => session.back()}>
      <div class="py-rooms py-scroll">
        {typeof rooms === 'string' && <p class="py-quiet">{rooms}</p>}
        <ul>
          {(typeof rooms === 'string' ? [] : rooms).map(({ name, world, players, maxPlayers }) => {
            const isHere = name === online.room.value && session.game.value !== undefined;
            const isFull = players >= maxPlayers;
            return (
              <li key={name} aria-current={isHere}>
                <b>{name}</b>
                <span>
                  {titleOf(world)} · {players} of {maxPlayers}
                </span>
                {isHere || isFull ? (
                  <small>{isHere ? 'You are here' : 'Full'}</small>
                ) : (
                  <button type="button" class="py-button" aria-label={`Join ${name}`} onClick={() => online.goTo(name)}>
                    Join
                  </button>
                )}
              </li>
            );
          })}
        </ul>
        <NewRoom online={online} />
      </div>
      <footer>
        <Invitation online={online} />
      </footer>
    </Sheet>
  );
}
