import { useEffect, useRef, useState } from 'preact/hooks';
import { listRooms } from '../../client/index.ts';
import { NET_LIMITS } from '../../net/protocol.ts';
import type { Session } from '../session.ts';
import { teamStyle } from '../ui/game-hud.tsx';
import type { Online } from './online.ts';

export interface Props {
  session: Session;
  online: Online;
}

/** Milliseconds of round trip from which a connection is fair, and poor. */
const PINGS = [90, 200];
const COPIED_FOR = 2000;

export const countOf = (players: number) => `${players} ${players === 1 ? 'player' : 'players'}`;

export function NickField({ online, onEnter }: { online: Online; onEnter?(): void }) {
  return (
    <label class="py-entry">
      <span>Your name</span>
      <input
        key={online.nick.value}
        type="text"
        defaultValue={online.nick.value}
        maxLength={NET_LIMITS.nickLength}
        autocomplete="nickname"
        spellcheck={false}
        onBlur={({ currentTarget }) => online.rename(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.isComposing) return;
          // Or the same key would go on to open the chat.
          event.stopPropagation();
          event.currentTarget.blur();
          onEnter?.();
        }}
      />
    </label>
  );
}

/** The link is shown too, for where the browser will not copy. */
export function Invitation({ online }: { online: Online }) {
  const box = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (online.publicLink.value) return;
    listRooms(online.server)
      .then(({ link }) => (online.publicLink.value = new URL(link ?? online.server)))
      .catch(() => {});
  }, []);
  async function copy(): Promise<void> {
    box.current!.select();
    // Plain http has no `navigator.clipboard`.
    const written = navigator.clipboard?.writeText(online.link).then(
      () => true,
      () => false,
    );
    setCopied(written ? await written : document.execCommand('copy'));
    setTimeout(() => setCopied(false), COPIED_FOR);
  }
  return (
    <div class="py-entry">
      <input
        ref={box}
        type="text"
        readOnly
        aria-label="Link"
        value={online.link}
        onFocus={() => box.current!.select()}
      />
      <button type="button" onClick={copy}>
        {isCopied ? 'Copied' : 'Copy link'}
      </button>
    </div>
  );
}

export function PlayerList({ session, online }: Props) {
  const players = online.players.value;
  return (
    <section class="py-roster" aria-label="Players">
      <header>
        <h3>{countOf(players.length)}</h3>
        <h3>Ping</h3>
      </header>
      <ol class={players.length > 16 ? 'py-many' : undefined}>
        {players.map(({ id, nick, team, member }) => (
          <li key={id} aria-current={id === session.game.value?.player} style={teamStyle(team)}>
            <b>{nick}</b>
            {member?.isAdmin && <small>admin</small>}
            {member?.isConnected ? (
              <span data-grade={PINGS.filter((ping) => member.ping >= ping).length}>{Math.round(member.ping)} ms</span>
            ) : (
              <span>{member ? 'away' : 'bot'}</span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
