import { isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

export function listensEverywhere(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** A name or address as a URL writes it. */
export function urlHost(host: string): string {
  return isIPv6(host) ? `[${host}]` : host.toLowerCase();
}

function ownNames(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? []);
  const [shortName] = hostname().split('.');
  return [...addresses, hostname(), shortName, `${shortName}.local`].map(urlHost);
}

/** The address for other machines. A server that listens everywhere gives its first on the local network. */
export function sharedUrl(url: string, listenHost: string): string {
  const lan = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === 'IPv4' && !each.internal);
  return listensEverywhere(listenHost) && lan ? url.replace('localhost', lan.address) : url;
}

/**
 * Whether a `Host` header names this server. A site that points its own name at 127.0.0.1 could otherwise read
 * mounted files from a visitor's browser. The port is not compared, so that forwarded ports work.
 */
export function isOwnHost(header: string | undefined, listenHost: string, publicHost?: string): boolean {
  const name = /^(\[[^\]]+\]|[^:]+)(?::\d+)?$/.exec(header ?? '')?.[1].toLowerCase();
  if (name === undefined) return false;
  if (LOOPBACK.includes(name) || name === urlHost(listenHost) || name === publicHost) return true;
  return listensEverywhere(listenHost) && ownNames().includes(name);
}
