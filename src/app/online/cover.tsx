import { Dialog } from '../ui/dialog.tsx';
import { INVITATIONS, MenuButton } from '../ui/menus.tsx';
import { Wordmark } from '../ui/wordmark.tsx';
import { titleOf } from '../ui/world-chooser.tsx';
import { countOf, NickField, type Props } from './parts.tsx';

function PasswordForm({ online }: Props) {
  const { wasWrong, answer } = online.challenge.value!;
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    answer(String(new FormData(event.target as HTMLFormElement).get('password')));
  }
  return (
    <form class="py-door" onSubmit={submit}>
      <h1>This server has a password</h1>
      <p role="status" class={wasWrong ? 'py-failure' : undefined}>
        {wasWrong ? 'That was not it.' : 'Ask whoever sent you the link.'}
      </p>
      <label class="py-entry">
        <span>Password</span>
        <input type="password" name="password" required data-first={true} />
      </label>
      <button type="submit" class="py-button py-primary">
        Join
      </button>
    </form>
  );
}

function Closed({ online }: Props) {
  return (
    <div class="py-door">
      <h1>Not connected</h1>
      <p role="alert">{online.reason.value}</p>
      <button type="button" class="py-button py-primary" data-first={true} onClick={() => online.goTo()}>
        Join again
      </button>
    </div>
  );
}

function Ready({ session, online }: Props) {
  return (
    <div class="py-door">
      <h1>{titleOf(session.game.value!.simulation.world.name)}</h1>
      <p>
        Room {online.room.value} · {countOf(online.players.value.length)}
      </p>
      <NickField online={online} onEnter={() => session.play()} />
      <button type="button" class="py-button py-primary" data-first={true} onClick={() => session.play()}>
        {INVITATIONS[session.device.value]}
      </button>
    </div>
  );
}

function Waiting({ session, online }: Props) {
  if (session.worlds.loading.value) return null;
  return (
    <div class="py-door">
      <p role="status">Joining room {online.room.value}…</p>
    </div>
  );
}

/** Before play: the password, the loading, the name, or why there is no connection. */
export function RoomCover({ session, online }: Props) {
  const game = session.game.value;
  const isReady = game !== undefined && !session.worlds.loading.value;
  const isClosed = online.status.value === 'closed';
  const Door = isClosed ? Closed : online.challenge.value ? PasswordForm : isReady ? Ready : Waiting;
  return (
    <Dialog key={Door} label="Room" class={game ? 'py-cover' : 'py-cover py-empty'} modal={false}>
      <header>
        <Wordmark />
        <MenuButton session={session} menu="worlds" label="Rooms" />
        {session.hasStartScreen.value && (
          <button type="button" class="py-button" onClick={() => session.leaveMode()}>
            Play alone
          </button>
        )}
      </header>
      <Door session={session} online={online} />
    </Dialog>
  );
}
