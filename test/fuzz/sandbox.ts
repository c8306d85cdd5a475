import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** For one case. Seconds are the processor's, so that a busy machine changes nothing. */
export const CAPS = { seconds: 20, megabytes: 1500, waitSeconds: 150 };

/**
 * Calls functions in a child process, which is ended when one passes a cap, and started again for the next.
 * An outcome is `result`, `refused` for an `InputError` or an `UnsolvableError`, or `fault` for anything else.
 */
export function createSandbox(caps = {}) {
  const { seconds, megabytes, waitSeconds } = { ...CAPS, ...caps };
  let child;
  let log = '';

  function start() {
    const execArgv = ['--import', 'tsx', '--expose-gc', `--max-old-space-size=${megabytes}`];
    const entry = fileURLToPath(new URL('sandbox-child.ts', import.meta.url));
    child = fork(entry, [String(seconds), String(megabytes)], { execArgv, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    child.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  }

  return {
    /** `module` is a path from this folder. */
    call(module, name, ...args) {
      if (!child) start();
      log = '';
      const running = child;
      return new Promise((resolve) => {
        const timer = setTimeout(() => {
          log = 'It never ended.';
          running.kill('SIGKILL');
        }, waitSeconds * 1000);
        const finish = (reply) => {
          clearTimeout(timer);
          running.off('message', finish).off('close', onClose);
          resolve(reply);
        };
        const onClose = () => {
          child = undefined;
          finish({ outcome: 'fault', message: /FATAL ERROR.*/.exec(log)?.[0] ?? log.trim() });
        };
        running.on('message', finish).on('close', onClose).send({ module, name, args });
      });
    },
    close: () => void child?.kill('SIGKILL'),
  };
}
