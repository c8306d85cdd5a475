import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../core/errors.ts';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 4700;

/** Ports tried in order, since a browser keeps the console's history per port. After them any free one will do. */
const PORTS_TO_TRY = 20;

function listenError({ code, message }: NodeJS.ErrnoException, host: string, port: number): InputError {
  if (code === 'EADDRINUSE') return new InputError(`Port ${port} is in use. Choose another, or 0 for any free one.`);
  if (code === 'EACCES') return new InputError(`Port ${port} is not open to this user. Choose one above 1023.`);
  if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return new InputError(`The host ${host} is not a name or address of this machine.`);
  }
  return new InputError(`Could not listen on ${host}, port ${port}: ${message}.`);
}

/** Gives the port that it got. A port that was asked for is never swapped for another. */
export async function listen(server: Server, host: string, port?: number): Promise<number> {
  const usual = Array.from({ length: PORTS_TO_TRY }, (_, index) => DEFAULT_PORT + index);
  const choices = port === undefined ? [...usual, 0] : [port];
  for (;;) {
    const choice = choices.shift()!;
    try {
      await once(server.listen(choice, host), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (cause) {
      const error = cause as NodeJS.ErrnoException;
      const taken = error.code === 'EADDRINUSE' || error.code === 'EACCES';
      if (!taken || choices.length === 0) throw listenError(error, host, choice);
    }
  }
}
