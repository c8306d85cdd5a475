import { startRecording, stopRecording } from '../saves/recording.ts';
import type { Session } from '../session.ts';
import { type PageCommand, switchCommand } from './page-commands.ts';

/** The page's commands for recordings and rooms. */
export function sessionCommands(session: Session): Record<string, PageCommand> {
  const { netGraph } = session.settings;
  return {
    record: { help: 'starts to record a replay of this game', run: () => void startRecording(session) },
    stoprecord: { help: 'ends the recording, and downloads it', run: () => void stopRecording(session) },
    net_graph: switchCommand(
      'in a room: ping, bytes and corrections',
      () => netGraph.value,
      (on) => (netGraph.value = on),
    ),
  };
}
