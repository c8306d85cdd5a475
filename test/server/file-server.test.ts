import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { hostname, networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { memoryFiles } from '../../src/core/files.ts';
import { startFileServer } from '../../src/server/file-server.ts';
import { folderFiles } from '../../src/server/folder-files.ts';
import { isOwnHost } from '../../src/server/hosts.ts';
import { folderWith } from '../support/cli.ts';

const BIG = Uint8Array.from({ length: 2_500_000 }, (_, index) => index % 251);

async function serve(address = { port: 0 }) {
  const folder = folderWith({
    'secret.txt': 'SECRET',
    'game/.env': 'SECRET',
    'game/.git/config': 'SECRET',
    'game/Digits #1.txt': '0123456789',
    'game/page.html': '<script></script>',
    'game/sub/empty.txt': '',
    'game/sub/big.bin': BIG,
  });
  const manifest = { world: 'a.yaml', files: ['a.yaml'], hasMounts: true };
  const files = memoryFiles({ 'a.yaml': 'the world', 'b.yaml': 'SECRET' });
  const server = await startFileServer({ manifest, files, mounts: await folderFiles(join(folder, 'game')) }, address);
  onTestFinished(server.close);

  /** Sends the path exactly as written, which `fetch` would tidy first. */
  async function ask(path, options = {}) {
    const { port } = server.http.address();
    const [response] = await once(request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
  }
  return { server, ask, folder };
}

describe('what it gives out', () => {
  test('the app and the files that it refers to', async () => {
    const { ask } = await serve();
    const page = await ask('/?manual');
    expect(page.headers['content-type']).toContain('text/html');
    const script = await ask(/src="\.(\/assets\/[^"]+)"/.exec(page.text)[1]);
    expect([script.status, script.headers['content-type']]).toEqual([200, 'text/javascript; charset=utf-8']);
  });

  test('the files in the manifest, and not their neighbours', async () => {
    const { ask } = await serve();
    expect((await ask('/world/0')).text).toBe('the world');
    for (const path of ['/world/1', '/world/b.yaml', '/world/', '/b.yaml', '/world/length', '/cli/main.js']) {
      expect((await ask(path)).status, path).toBe(404);
    }
  });

  test('mounted files, never as something a browser would run', async () => {
    const { ask } = await serve();
    expect((await ask('/mounts/digits%20%231.txt')).text).toBe('0123456789');
    expect((await ask('/mounts/sub/big.bin')).bytes.equals(BIG)).toBe(true);
    expect((await ask('/mounts/page.html')).headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
    });
    expect(JSON.parse((await ask('/mounts/sub/')).text).sort()).toEqual(['sub/big.bin', 'sub/empty.txt']);
    expect(JSON.parse((await ask('/mounts/')).text)).toHaveLength(4);
    expect((await ask('/mounts/absent.vtf')).status).toBe(204);
  });

  test.each([
    ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
    ['bytes=7-', 206, '789', 'bytes 7-9/10'],
    ['bytes=-2', 206, '89', 'bytes 8-9/10'],
    ['bytes=8-99', 206, '89', 'bytes 8-9/10'],
    ['bytes=10-', 416, expect.any(String), 'bytes */10'],
    ['bytes=5-2', 200, '0123456789', undefined],
    ['bytes=0-1,4-5', 200, '0123456789', undefined],
  ])('the range %s', async (range, ...expected) => {
    const { ask } = await serve();
    const { status, text, headers } = await ask('/mounts/digits%20%231.txt', { headers: { range } });
    expect([status, text, headers['content-range']]).toEqual(expected);
  });

  test('a long range, an empty file, and a size alone', async () => {
    const { ask } = await serve();
    const { bytes } = await ask('/mounts/sub/big.bin', { headers: { range: 'bytes=1000-2200000' } });
    expect(bytes.equals(BIG.subarray(1000, 2_200_001))).toBe(true);
    expect((await ask('/mounts/sub/empty.txt', { headers: { range: 'bytes=0-99' } })).status).toBe(200);
    const head = await ask('/mounts/sub/big.bin', { method: 'HEAD' });
    expect([head.headers['content-length'], head.text]).toEqual(['2500000', '']);
  });
});

describe('what it refuses', () => {
  test('paths that climb or are hidden, however they are written', async () => {
    const { ask, folder } = await serve();
    for (const path of [
      '/mounts/../secret.txt',
      '/mounts/%2e%2e/secret.txt',
      '/mounts/sub%2f..%2f..%2fsecret.txt',
      '/mounts/sub\\..\\..\\secret.txt',
      '/mounts/%5c..%5csecret.txt',
      '/mounts/%20../secret.txt',
      '/mounts/.env',
      '/mounts/%2egit/config',
      '/mounts/page.html%00',
      '/mounts/%zz',
      '/../../package.json',
    ]) {
      expect((await ask(path)).status, path).toBe(403);
    }
    for (const path of ['/mounts/%252e%252e/secret.txt', `/mounts/${encodeURIComponent(folder)}/secret.txt`]) {
      expect((await ask(path)).text, path).not.toContain('SECRET');
    }
  });

  test('foreign Host headers', async () => {
    const { ask } = await serve();
    const statusFor = async (host) => (await ask('/world/0', { headers: { host } })).status;
    for (const host of ['example.test', 'localhost.example.test', '127.0.0.1.example.test:80', 'a@localhost']) {
      expect(await statusFor(host), host).toBe(403);
    }
    for (const host of ['LocalHost:9', '127.0.0.1', '[::1]:80']) expect(await statusFor(host), host).toBe(200);
  });

  test("this machine's other names, unless it listens everywhere", () => {
    const outer = Object.values(networkInterfaces())
      .flat()
      .filter(({ internal, family }) => !internal && family === 'IPv4');
    for (const name of [hostname(), ...outer.map(({ address }) => address)].filter((name) => name !== 'localhost')) {
      expect([isOwnHost(`${name}:80`, '127.0.0.1'), isOwnHost(`${name}:80`, '0.0.0.0')], name).toEqual([false, true]);
    }
    expect(isOwnHost('example.test', '0.0.0.0')).toBe(false);
    expect(isOwnHost(undefined, '0.0.0.0')).toBe(false);
  });

  test.each(['POST', 'PUT', 'DELETE', 'OPTIONS'])('the method %s', async (method) => {
    const { status, headers } = await (await serve()).ask('/world/0', { method });
    expect([status, headers.allow]).toEqual([405, 'GET, HEAD']);
  });
});

describe('where it listens', () => {
  test('on loopback, moving on from a busy default port', async () => {
    const [first, second] = [await serve({}), await serve({})];
    expect(first.server.http.address().address).toBe('127.0.0.1');
    expect(second.server.url).not.toBe(first.server.url);
    expect((await second.ask('/world/0')).status).toBe(200);
  });

  test('never on another port than the one asked for', async () => {
    const other = createServer();
    await once(other.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void other.close());
    const { port } = other.address();
    await expect(serve({ port })).rejects.toThrow(`Port ${port} is in use.`);
  });
});
