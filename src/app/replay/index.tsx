import { signal } from '@preact/signals';
import type { ByteSource } from '../../core/files.ts';
import type { OpenWorldOptions } from '../../engine/open-world.ts';
import { openPlayback } from '../../engine/recordings.ts';
import { ChatLog } from '../chat-log.ts';
import type { Game } from '../game.ts';
import { assembleGame, type LoadOptions } from '../loading/assemble-game.ts';
import type { Mode } from '../mode.ts';
import type { Session } from '../session.ts';
import { type NameTag, readNameTags } from '../ui/name-tags.tsx';
import { Replay } from './replay.ts';
import { ReplayMenu } from './replay-menu.tsx';
import { ReplayScreen } from './replay-screen.tsx';

function watch(session: Session, game: Game, replay: Replay): Mode {
  const chat = new ChatLog(session);
  const tags = signal<readonly NameTag[]>([]);
  const time = signal(0);
  replay.playback.mirror.onChat = chat.add;
  replay.onJump = () => {
    game.view.afterStep();
    chat.clear();
    session.combat.clear();
    session.stale = true;
    time.value = replay.playback.time;
  };
  return {
    menus: { pause: ReplayMenu },
    Layer: () => <ReplayScreen {...{ session, replay, chat, tags, time }} />,
    frame: (alpha) => replay.camera(alpha),
    refresh() {
      tags.value = readNameTags(game);
      time.value = replay.playback.time;
    },
  };
}

export function loadReplay(source: ByteSource, places: OpenWorldOptions, options: LoadOptions): Promise<Game> {
  return assembleGame(options, async ({ keep, runJob, onProgress }) => {
    const playback = await openPlayback(source, { ...places, runJob, onProgress });
    keep(playback.mirror.stage.world);
    const replay = new Replay(playback);
    return { simulation: replay.simulation, replay, createMode: (session, game) => watch(session, game, replay) };
  });
}
