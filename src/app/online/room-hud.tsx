import { useLayoutEffect, useRef } from 'preact/hooks';
import { NET_LIMITS } from '../../net/protocol.ts';
import { perform } from '../input/actions.ts';
import { ChatLines } from '../ui/chat-lines.tsx';
import { useScoresKey } from '../ui/game-hud.tsx';
import { NameTags } from '../ui/name-tags.tsx';
import { describeDownload } from './load-room.ts';
import { NetGraph } from './net-graph.tsx';
import { PlayerList, type Props } from './parts.tsx';
import { ROOM_STYLES } from './styles.ts';

/** It leaves the mouse locked, so that play goes on at once afterwards. */
function ChatBox({ session, online }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const close = () => (session.chatOpen.value = false);
  useLayoutEffect(() => {
    box.current!.focus();
    return close;
  }, []);
  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'Tab') event.preventDefault();
    if (event.isComposing || event.repeat) return;
    if (event.key === 'Enter') online.say(box.current!.value);
    if (event.key === 'Enter' || event.key === 'Escape') close();
  }
  return (
    <label class="py-entry">
      <span>Say</span>
      <input
        ref={box}
        type="text"
        maxLength={NET_LIMITS.chatLength}
        autocomplete="off"
        enterkeyhint="send"
        onKeyDown={onKeyDown}
        onBlur={close}
      />
    </label>
  );
}

function Owner({ online }: Props) {
  const owner = online.owner.value;
  if (!owner) return null;
  return (
    <p class={owner.isLocked ? 'py-owner py-failure' : 'py-owner'}>
      {owner.isLocked ? 'Belongs to' : 'Made by'} <b>{owner.nick}</b>
    </p>
  );
}

function HitboxKey({ online }: Props) {
  online.refreshes.value;
  const shown = online.hitboxes;
  if (shown.length === 0) return null;
  return (
    <section class="py-net" aria-label="Hitboxes">
      {shown.map(({ label, color }) => (
        <p key={label} style={{ color: `rgb(${color.map((part) => 90 + 165 * part).join(' ')})` }}>
          {label}
        </p>
      ))}
    </section>
  );
}

function State({ online }: Props) {
  const download = online.streaming.value;
  if (online.status.value === 'reconnecting')
    return <output class="py-state py-lost">Connection lost. Reconnecting…</output>;
  if (!download) return null;
  return <output class="py-state">Loading textures{download.total > 0 && `, ${describeDownload(download)}`}</output>;
}

export function RoomHud(props: Props) {
  const { session, online } = props;
  const isShown = session.game.value !== undefined && session.menu.value === undefined && session.hud;
  const listsPlayers = useScoresKey(session) && !session.status.value?.rules.table;
  return (
    <>
      <style>{ROOM_STYLES}</style>
      {isShown && (
        <>
          <NameTags tags={online.tags} />
          <Owner {...props} />
          <div class="py-net-panels">
            <HitboxKey {...props} />
            {session.settings.netGraph.value && <NetGraph {...props} />}
          </div>
          {listsPlayers && (
            <div class="py-players py-panel">
              <PlayerList {...props} />
            </div>
          )}
          {session.device.value === 'touch' && (
            <button type="button" class="py-button py-to-chat" onClick={() => perform(session, 'chat')}>
              Chat
            </button>
          )}
        </>
      )}
      {/* Always there, or old lines would show afresh after each menu. */}
      <div class="py-chat" style={{ visibility: isShown ? 'visible' : 'hidden' }}>
        <ChatLines log={online.chat} />
        {session.isPlaying && session.chatOpen.value && <ChatBox {...props} />}
      </div>
      <State {...props} />
    </>
  );
}
