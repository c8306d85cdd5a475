import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Connection, listRooms } from '../../src/client/index.ts';
import { PROTOCOL } from '../../src/net/protocol.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { FLOOR, flatWorld, held } from '../support/room.ts';
import { ask, freePort, joinGame, startServe } from '../support/serving.ts';

const soon = (read) => expect.poll(read, { timeout: 40_000, interval: 25 });
const BALL = `version: 1\nshape: { sphere: { radius: 0.5 } }\n${'# Long enough to be worth packing.\n'.repeat(50)}`;
const FILES = {
  'flat.world.yaml': JSON.stringify(flatWorld({ props: [{ id: 'own', model: 'ball.shape.yaml', at: [5, 0.5, 5] }] })),
  'other.world.yaml': JSON.stringify(flatWorld({ name: 'Other', layers: [FLOOR] })),
  'ball.shape.yaml': BALL,
  'late.shape.yaml': BALL.replace('0.5', '0.4'),
  'game/materials/secret.vmt': 'mounted',
};
const serveFlat = (args = [], options = {}) =>
  startServe(['flat.world.yaml', ...args], { cwd: folderWith(FILES), ...options });
const KEY = 'a key of sixteen letters';
const UPGRADE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': 'dGhlIHNhbXBsZSBub25jZQ==',
};

describe('serve', () => {
  test('admits its own names and origins, and gives out only what the world uses', async () => {
    const port = await freePort();
    const flags = [
      '--public-url',
      'Play.Example.org/game',
      '--allow-origin',
      'https://pages.example',
      '--mount',
      'game',
    ];
    const { url, link, log } = await serveFlat(flags, { port });
    expect(link).toBe('https://play.example.org/game/');
    const status = async (path, headers) => (await ask(url, path, { headers })).status;
    expect(await status('', { Host: 'play.example.org' })).toBe(200);
    expect(await status('', { Host: 'other.example' })).toBe(403);
    expect(await status('rooms', { Origin: 'https://other.example' })).toBe(403);
    expect(
      (await ask(url, 'rooms', { headers: { Origin: 'https://pages.example' } })).headers[
        'access-control-allow-origin'
      ],
    ).toBe('https://pages.example');
    expect(await status('', { ...UPGRADE, Origin: 'https://play.example.org' })).toBe(101);
    expect(await status('', { ...UPGRADE, Origin: 'https://other.example' })).toBe(403);
    expect(await status('', { ...UPGRADE, Host: 'other.example' })).toBe(403);

    const hashOf = (text) => createHash('sha256').update(text).digest('hex');
    const block = await ask(url, `files/${hashOf(BALL)}/0`, { headers: { 'Accept-Encoding': 'gzip' } });
    expect(gunzipSync(block.bytes).toString()).toBe(BALL);
    expect(block.bytes.length).toBeLessThan(BALL.length / 5);
    expect(block.headers['cache-control']).toContain('immutable');
    expect(await status(`files/${hashOf(FILES['late.shape.yaml'])}/0`)).toBe(404);
    for (const path of ['shared/materials/secret.vmt', 'room/main/late.shape.yaml'])
      expect((await ask(url, path)).text).toBe('null');
    expect((await ask(url, 'mounts/materials/secret.vmt')).text).toBe('');
    expect(log()).toContain('only with --share-mounts');

    const post = (body) => ask(url, 'matchmake/joinOrCreate/world', { method: 'POST', body });
    const request = { protocol: PROTOCOL, room: 'main', key: KEY, nick: '' };
    expect((await post('{')).status).toBe(400);
    expect((await post(JSON.stringify({ ...request, protocol: 0 }))).text).toContain('another version');
    expect((await post(JSON.stringify({ ...request, room: '../x' }))).status).toBe(400);
    expect((await post(' '.repeat(5000))).status).toBe(413);

    // Sockets that send what no client would are closed, and the room plays on.
    const ann = await joinGame(url);
    for (const bytes of [
      new Uint8Array(100_000),
      Uint8Array.of(13, 0xc1, 0xc1),
      Uint8Array.of(17, 0, 99),
      Uint8Array.of(13, 5, 1),
    ]) {
      const { processId, roomId, sessionId } = JSON.parse((await post(JSON.stringify(request))).text);
      const socket = new WebSocket(`${url.replace('http', 'ws')}${processId}/${roomId}?sessionId=${sessionId}`);
      socket.once('message', () => {
        socket.send(Uint8Array.of(10));
        socket.send(bytes);
      });
      await new Promise((resolve) => socket.on('close', resolve));
    }
    ann.input = { buttons: held('forward') };
    ann.lines.push('where');
    await soon(() => ann.answers.length).toBe(1);
    expect(log()).not.toMatch(/^\s+at /m);
    expect(JSON.parse((await ask(url, 'health')).text)).toEqual({ ok: true, rooms: 1, players: 1, problems: [] });
    expect((await ask(url, 'metrics')).text).toMatch(/^propyard_ticks_total\{room="main"\} [1-9]/m);
  });

  test('has a password, limits, rooms, and an admin who brings files, changes the world and kicks', async () => {
    const { url, cwd } = await serveFlat([
      '--password',
      'fish',
      '--max-players',
      '2',
      '--max-rooms',
      '2',
      '--no-player-collision',
      '--mount',
      'game',
      '--share-mounts',
    ]);
    await expect(Connection.open(url)).rejects.toMatchObject({ needsPassword: true });
    await expect(Connection.open(url, { password: 'cat' })).rejects.toThrow('That is not the password.');
    const ann = await joinGame(url, { nick: 'Ann', adminToken: 'open-sesame' });
    const bob = await joinGame(url, { nick: 'Bob', password: 'fish', key: KEY });
    await expect(Connection.open(url, { password: 'fish' })).rejects.toThrow('The room is full.');
    await joinGame(`${url}?room=Den`, { password: 'fish' });
    await expect(Connection.open(url, { password: 'fish', room: 'third' })).rejects.toThrow('as many rooms');
    expect(await listRooms(url)).toMatchObject({
      needsPassword: true,
      rooms: [
        { name: 'main', world: 'flat', players: 2 },
        { name: 'den', players: 1 },
      ],
    });
    expect(JSON.parse((await ask(url, 'shared/materials/secret.vmt')).text).size).toBe(7);
    expect(bob.state.combat.solidPlayers).toBe(false);

    ann.lines.push('spawn late.shape.yaml', 'world ../../outside.world.yaml');
    await soon(() => bob.state.props.map(({ model }) => model)).toEqual(['ball.shape.yaml', 'late.shape.yaml']);
    await soon(() => ann.answers.at(-1)).toMatch(/no such file/);
    ann.lines.push('world other.world.yaml');
    await soon(() => [ann, bob].map(({ game }) => game.simulation.world.name)).toEqual(['Other', 'Other']);
    await soon(() =>
      readdirSync(join(cwd, 'propyard-rooms/flat.world.yaml')).some((name) => name.endsWith('.old.json')),
    ).toBe(true);
    ann.lines.push('kick Bob');
    await soon(() => bob.connection.reason).toBe('An admin put you out of the room.');
    await expect(Connection.open(url, { password: 'fish', key: KEY })).rejects.toThrow('You were put out');
  });

  test('swarm reports, and says when nothing answers', async () => {
    const { url } = await serveFlat(['--no-saves']);
    const { stdout, status } = await runCli([
      'swarm',
      url,
      '--players',
      '3',
      '--seconds',
      '3',
      '--latency',
      '50',
      '--json',
    ]);
    const report = JSON.parse(stdout);
    expect([status, report.players, report.disconnects]).toEqual([0, 3, 0]);
    expect(Object.keys(report).slice(0, 6)).toEqual([
      'players',
      'disconnects',
      'shots',
      'hitAgreement',
      'correctionsPerMinute',
      'bytesPerSecond',
    ]);
    expect(report.bytesPerSecond).toBeGreaterThan(100);
    const nowhere = await runCli(['swarm', `127.0.0.1:${await freePort()}`]);
    expect(nowhere).toMatchObject({ status: 2, stderr: expect.stringContaining('No Propyard server') });
  });
});
