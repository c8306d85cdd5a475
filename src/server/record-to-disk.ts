import { createWriteStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { finished } from 'node:stream/promises';
import { InputError } from '../core/errors.ts';
import type { RecordingTarget } from '../engine/recordings.ts';
import { isRecording, refuseNewerRecording } from '../net/replay/format.ts';
import { diskError, fileSource } from './disk.ts';
import { pathsFrom } from './save-to-disk.ts';

export interface RecordingFile extends RecordingTarget {
  /** Rejects as soon as any of it cannot be written. What came before can still be played. */
  readonly ended: Promise<void>;
  /** Gives `ended`. */
  close(): Promise<void>;
}

/** Opens a file for a recording, which finds the files that it needs from where it lies. */
export async function recordingFile(file: string): Promise<RecordingFile> {
  const fail = (cause: unknown): never => {
    throw diskError(cause, file);
  };
  if (await stat(file).catch(() => undefined)) {
    const existing = await fileSource(file);
    if (existing.size > 0 && !(await isRecording(existing)))
      throw new InputError('This is not a recording, so it will not be replaced by one. Choose another name.', {
        file,
      });
    await refuseNewerRecording(existing);
  }
  const stream = createWriteStream('', { fd: await open(file, 'w').catch(fail) });
  const ended = finished(stream).catch(fail);
  ended.catch(() => {});
  return {
    ended,
    pathOf: await pathsFrom(file),
    write: (bytes) => void (stream.writable && stream.write(bytes)),
    close() {
      stream.end();
      return ended;
    },
  };
}
