import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { Connection } from '../../src/client/index.ts';
import { createCommand } from '../../src/engine/index.ts';
import { folderWith, startCli } from './cli.ts';

/** Runs `serve` until the test ends. `url` is where it is on this machine, and `link` what it printed. */
export async function startServe(args = [], { cwd = folderWith(), port = 0, env = {} } = {}) {
  const { child, ended } = startCli(['serve', '--port', String(port), '--admin-token', 'open-sesame', ...args], {
    cwd,
    env,
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const link = await new Promise((resolve, reject) => {
    child.stdout.once('data', (text) => resolve(text.trim()));
    ended.then(({ stderr }) => reject(new Error(`serve ended early: ${stderr}`)));
  });
  const url = port ? `http://127.0.0.1:${port}/` : link;
  return { link, url, child, ended, cwd, log: () => log };
}

/** A client that plays in real time until the test ends, and follows its room to any new world. */
export async function joinGame(url, options = {}) {
  const connection = await Connection.open(url, options);
  const client = { connection, input: {}, lines: [], answers: [], chat: [], game: await connection.enter(), worlds: 1 };
  connection.onChat = ({ text }) => client.chat.push(text);
  connection.onNewWorld = async () => {
    client.game = await connection.enter().catch(() => client.game);
    client.worlds++;
  };
  const timer = setInterval(() => {
    const { simulation, player } = client.game;
    simulation.step([createCommand(player, { run: client.lines.splice(0), ...client.input })]);
    client.game.flush();
    client.answers.push(...simulation.events.flatMap((event) => (event.type === 'console' ? event.text : [])));
  }, 1000 / 60);
  onTestFinished(() => {
    clearInterval(timer);
    connection.leave();
  });
  return Object.defineProperties(client, {
    state: { get: () => client.game.simulation.state },
    me: { get: () => client.game.simulation.player(client.game.player) },
  });
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Passes connections on to a port of this machine, as a tunnel does. `cut` breaks those that are open, and `stall` stops reading from them. */
export async function startProxy(to) {
  const [sockets, fars] = [new Set(), new Set()];
  const server = createServer((near) => {
    const far = connect(to, '127.0.0.1');
    fars.add(far);
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay(true));
      socket.pipe(other);
      socket.on('error', () => {}).on('close', () => sockets.delete(socket) && other.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  const stall = (isStalled) => {
    for (const far of fars) far[isStalled ? 'pause' : 'resume']();
  };
  return { port: server.address().port, cut, stall };
}

/** Where the corpus is required, so is Redis. */
export const lacksRedis =
  !process.env.PROPYARD_REQUIRE_CORPUS && Boolean(spawnSync('redis-server', ['--version']).error);

export async function startRedis(port) {
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', folderWith()];
  const child = spawn('redis-server', args);
  onTestFinished(() => void child.kill());
  await new Promise((resolve, reject) => {
    child.on('error', () => reject(new Error('These tests need redis-server. "npm test" installs it where it can.')));
    child.stdout.on('data', (text) => /Ready to accept/.test(text) && resolve());
  });
  return child;
}

/** With headers that `fetch` would not send. An upgrade that is accepted gives status 101. */
export function ask(url, path, { method = 'GET', headers = {}, body } = {}) {
  return new Promise((resolve, reject) => {
    const request = httpRequest(new URL(path, url), { method, headers }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() });
    });
    request.on('upgrade', (_, socket) => resolve({ status: 101 }, socket.destroy()));
    request.on('error', reject).end(body);
  });
}
