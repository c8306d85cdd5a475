import type { JoinOptions } from '../app-types.ts';
import type { Session } from '../session.ts';
import { RoomCover } from './cover.tsx';
import { Online } from './online.ts';
import { RoomHud } from './room-hud.tsx';
import { RoomMenu, RoomsMenu } from './room-menus.tsx';

/** Takes the page to a server. It resolves when the player is in the room. */
export function goOnline(session: Session, options: JoinOptions): Promise<void> {
  const online = new Online(session, options);
  const Cover = () => <RoomCover session={session} online={online} />;
  session.setMode({
    menus: {
      start: Cover,
      ready: Cover,
      pause: () => <RoomMenu session={session} online={online} />,
      worlds: () => <RoomsMenu session={session} online={online} />,
    },
    Layer: () => <RoomHud session={session} online={online} />,
    refusesFiles:
      'Files cannot be brought into a room. To open one by yourself, first choose "Play alone" in the menu.',
    complete: (text) => online.complete(text),
    noteLine: (line) => online.noteLine(line),
    frame: () => ({ hitboxes: online.hitboxes }),
    refresh: () => online.refresh(),
    dispose: () => online.dispose(),
  });
  return online.join();
}
