import type { ChatLog } from '../chat-log.ts';
import { teamStyle } from './game-hud.tsx';

export function ChatLines({ log }: { log: ChatLog }) {
  return (
    <div role="log" aria-label="Chat">
      {log.lines.value.map(({ id, player, nick, team, text }) => (
        <p key={id} class={player === 0 ? 'py-quiet' : undefined}>
          {player !== 0 && <b style={teamStyle(team)}>{nick}</b>} <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}
