import type { Command } from 'commander';
import { numberBetween, wholeNumber } from '../options.ts';
import { print, printJson } from '../output.ts';

interface SwarmFlags {
  players: number;
  seconds: number;
  latency: number;
  jitter: number;
  room?: string;
  password?: string;
  json?: boolean;
}

async function swarm(link: string, { latency, jitter, json, ...options }: SwarmFlags): Promise<void> {
  const { runSwarm } = await import('../../client/index.ts');
  const report = await runSwarm(link, { ...options, lag: { latency, jitter } });
  if (json) printJson(report);
  else
    for (const [key, value] of Object.entries(report))
      print(key.padEnd(22) + (value === null ? 'no hits' : Number(value.toFixed(4))));
  if (report.disconnects > 0) process.exitCode = 1;
}

export function addSwarm(program: Command): void {
  program
    .command('swarm')
    .description('join a server with headless clients that fight, as a load test')
    .argument('<url>', 'the link that serve printed')
    .option('--players <count>', 'how many', wholeNumber(1, 256), 8)
    .option('--seconds <count>', 'how long they play', numberBetween(0.1, 86_400), 10)
    .option('--latency <ms>', 'added to the round trip', numberBetween(0, 5000), 0)
    .option('--jitter <ms>', 'by which the round trip varies each way', numberBetween(0, 5000), 0)
    .option('--room <name>', 'the room to join')
    .option('--password <word>', "the server's password")
    .option('--json', 'print the figures as one JSON object')
    .action(swarm);
}
