import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import { InputError } from '../../core/errors.ts';

export interface SharedRooms {
  presence: RedisPresence;
  driver: RedisDriver;
  close(): void;
}

/** `onProblem` is told when Redis is lost, and with undefined when it is back. */
export async function connectRedis(
  address: string,
  onProblem: (problem: string | undefined) => void,
): Promise<SharedRooms> {
  const url = URL.parse(address.includes('://') ? address.trim() : `redis://${address.trim()}`);
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname)
    throw new InputError('Give the address of Redis as redis://HOST:PORT.');
  // Commands wait out a loss however long, since Colyseus does not catch every failure of its own.
  const redis = new Redis(url.href, { lazyConnect: true, connectTimeout: 5000, maxRetriesPerRequest: null });
  let cause = 'The connection closed';
  redis.on('error', (error) => (cause = error.message || cause));
  try {
    await redis.connect();
    await redis.ping();
  } catch {
    redis.disconnect();
    throw new InputError(`Redis at ${url.host} did not answer: ${cause}.`);
  }
  const subscriber = redis.duplicate({ enableReadyCheck: false }).on('error', () => {});
  // Colyseus would make this connection itself, with nothing to hear its errors.
  redis.duplicate = () => subscriber as ReturnType<typeof redis.duplicate>;
  redis.on('reconnecting', () => onProblem(cause)).on('ready', () => onProblem(undefined));
  return {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    close() {
      redis.disconnect();
      subscriber.disconnect();
    },
  };
}
