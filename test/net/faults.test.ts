import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Connection, listRooms } from '../../src/client/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { flatWorld } from '../support/room.ts';
import { ask, freePort, joinGame, lacksRedis, startProxy, startRedis, startServe } from '../support/serving.ts';

const soon = (read) => expect.poll(read, { timeout: 40_000, interval: 25 });
const serveFlat = (args = [], options = {}) =>
  startServe(['flat.world.yaml', ...args], {
    cwd: folderWith({ 'flat.world.yaml': JSON.stringify(flatWorld()) }),
    ...options,
  });
const KEY = 'a key of sixteen letters';
const FAILING_DISK = { NODE_OPTIONS: `--import=${new URL('../support/failing-disk.js', import.meta.url)}` };

describe('a server in trouble', () => {
  test('a dropped client comes back, and so does a server killed during a save, with the last autosave whole', async () => {
    const port = await freePort();
    const first = await serveFlat(['--autosave', '1'], { port, env: FAILING_DISK });
    const proxy = await startProxy(port);
    const ann = await joinGame(`http://127.0.0.1:${proxy.port}/`, { nick: 'Ann', key: KEY });
    ann.lines.push('give shotgun', 'spawn barrel');
    await soon(() => ann.state.props.length).toBe(1);
    proxy.cut();
    await soon(() => ann.connection.status).toBe('reconnecting');
    await soon(() => ann.connection.status).toBe('connected');
    ann.lines.push('spawn ball');
    const file = join(first.cwd, 'propyard-rooms/flat.world.yaml/main.save.json');
    await soon(() => JSON.parse(readFileSync(file, 'utf8')).state.props.length).toBe(2);
    expect(ann.worlds).toBe(1);
    writeFileSync(join(first.cwd, 'crash'), '');
    await first.ended;

    const second = await startServe(['flat.world.yaml', '--record', 'room.replay'], { cwd: first.cwd, port });
    await soon(() => ann.worlds).toBe(2);
    expect(second.log()).toContain('A save was cut short when a server last stopped. The one before it stands.');
    expect(readdirSync(dirname(file)).sort()).toEqual(['main.players.json', 'main.save.json']);
    expect(ann.me).toMatchObject({ id: 1, tool: 'shotgun' });
    expect(ann.state.props.map(({ model, owner }) => [model, owner])).toEqual([
      ['barrel', 1],
      ['ball', 1],
    ]);
    ann.lines.push('undo');
    await soon(() => ann.state.props.length).toBe(1);
    second.child.kill('SIGTERM');
    expect((await second.ended).status).toBe(0);
    const text = readFileSync(file, 'utf8');
    expect(JSON.parse(text).state.props).toHaveLength(1);
    const replayed = await runCli(['replay', 'room.replay', '--json'], { cwd: first.cwd });
    expect(JSON.parse(replayed.stdout)).toMatchObject({ firstDifference: null, isCut: false });

    writeFileSync(file, text.slice(0, -500));
    const refused = await runCli(['serve', 'flat.world.yaml', '--port', '0'], { cwd: first.cwd });
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: .*main.save.json: The save is damaged.*--fresh/),
    });
    expect(readFileSync(file, 'utf8')).toBe(text.slice(0, -500));
  });

  test.skipIf(lacksRedis)('two processes share rooms through Redis, and games go on without it', async () => {
    const port = await freePort();
    const redis = await startRedis(port);
    const flags = ['--redis', `redis://127.0.0.1:${port}`, '--no-saves'];
    const a = await serveFlat(flags);
    const b = await serveFlat(flags);
    const ann = await joinGame(a.url, { nick: 'Ann' });
    const bob = await joinGame(b.url, { nick: 'Bob' });
    bob.connection.chat('over here');
    await soon(() => ann.chat).toContain('over here');
    await joinGame(a.url, { room: 'second' });
    const health = async ({ url }) => JSON.parse((await ask(url, 'health')).text);
    expect([await health(a), await health(b)]).toMatchObject([
      { rooms: 1, players: 2 },
      { rooms: 1, players: 1 },
    ]);
    expect((await listRooms(b.url)).rooms.map(({ name }) => name)).toEqual(['main', 'second']);

    redis.kill();
    await soon(async () => (await health(a)).problems).toEqual(['Redis cannot be reached.']);
    ann.connection.chat('still here');
    await soon(() => bob.chat).toContain('still here');
    await expect(Connection.open(a.url)).rejects.toThrow('cannot reach its list of rooms');
    expect(a.log()).toContain('Redis is lost');
    await startRedis(port);
    await soon(async () => (await listRooms(b.url).catch(() => ({ rooms: [] }))).rooms.length).toBe(2);
    const cid = await joinGame(b.url, { nick: 'Cid' });
    await soon(() => cid.state.players.length).toBe(3);
  });

  test('plays on through a stalled client and a full disk, and says what happened', async () => {
    const port = await freePort();
    const server = await serveFlat(['--autosave', '1', '--record', 'room.replay'], { port, env: FAILING_DISK });
    const { url, cwd, log } = server;
    const file = join(cwd, 'propyard-rooms/flat.world.yaml/main.save.json');
    const savedProps = () => JSON.parse(readFileSync(file, 'utf8')).state.props.length;
    const proxy = await startProxy(port);
    const ann = await joinGame(url, { nick: 'Ann' });
    const bob = await joinGame(`http://127.0.0.1:${proxy.port}/`, { nick: 'Bob' });
    proxy.stall(true);
    await soon(log).toContain('Bob has stopped answering, and is sent nothing for now.');
    ann.lines.push('spawn barrel');
    await soon(savedProps).toBe(1);
    expect(bob.state.props).toEqual([]);
    proxy.stall(false);
    await soon(() => bob.state.props.length).toBe(1);
    expect(log()).toContain('Bob answers again.');

    writeFileSync(join(cwd, 'full'), '');
    await soon(log).toMatch(/It could not be saved, and its last save stands: .*The disk is full/);
    ann.lines.push('spawn ball');
    await soon(() => bob.state.props.length).toBe(2);
    await soon(log).toMatch(/Its recording ends here.*The disk is full/);
    expect([savedProps(), (await ask(url, 'health')).status]).toEqual([1, 503]);
    rmSync(join(cwd, 'full'));
    await soon(savedProps).toBe(2);
    await soon(log).toContain('Saving works again.');

    writeFileSync(join(cwd, 'full'), '');
    server.child.kill('SIGTERM');
    expect((await server.ended).status).toBe(1);
    expect(log()).toContain('It is closing unsaved');
    expect([savedProps(), readdirSync(dirname(file)).length]).toEqual([2, 2]);
    expect(await runCli(['replay', 'room.replay'], { cwd })).toMatchObject({ status: 0 });
  });
});
