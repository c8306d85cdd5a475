import { Client } from '@colyseus/sdk';

/**
 * Colyseus looks for a login token in storage as its client is made, and fails where storage is blocked, as it is in
 * many frames. It keeps the first storage that it finds, so it is shown an empty one.
 */
export function createClient(server: URL): Client {
  const real = Object.getOwnPropertyDescriptor(globalThis, 'localStorage');
  const empty = { getItem: () => null, setItem() {}, removeItem() {} };
  if (real) Object.defineProperty(globalThis, 'localStorage', { value: empty, configurable: true });
  try {
    return new Client(server.href);
  } finally {
    if (real) Object.defineProperty(globalThis, 'localStorage', real);
  }
}
