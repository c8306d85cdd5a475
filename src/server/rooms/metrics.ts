import type { Hosting, LocalRoom } from './hosting.ts';

type Metric = [name: string, type: 'gauge' | 'counter', help: string, read: (room: LocalRoom) => number | undefined];

const PER_ROOM: readonly Metric[] = [
  [
    'clients',
    'gauge',
    'Connected players',
    ({ game }) => game && [...game.host.seats].filter(({ link }) => link).length,
  ],
  [
    'stalled_clients',
    'gauge',
    'Players who are not answering',
    ({ game }) => game && [...game.host.seats].filter(({ isStalled }) => isStalled).length,
  ],
  ['props', 'gauge', 'Props and movers', ({ game }) => game?.host.referee.sim.state.props.length],
  ['ticks_total', 'counter', 'Ticks run', ({ ticker }) => ticker.ticks],
  ['tick_seconds_total', 'counter', 'Time spent in ticks, snapshots included', ({ ticker }) => ticker.busySeconds],
  ['lost_ticks_total', 'counter', 'Ticks that there was no time for', ({ ticker }) => ticker.lostTicks],
  ['sent_bytes_total', 'counter', 'Bytes sent to players in this world', ({ game }) => game?.host.bytesSent],
  [
    'capped_rewinds_total',
    'counter',
    'Commands that lagged by more than the cap',
    ({ game }) => game?.host.cappedRewinds,
  ],
  ['save_failing', 'gauge', '1 if the last autosave failed', ({ saveProblem }) => Number(saveProblem !== undefined)],
];

const heading = (name: string, type: string, help: string) =>
  `# HELP propyard_${name} ${help}\n# TYPE propyard_${name} ${type}\n`;

/** This process's figures, in Prometheus's text format. */
export function metricsOf({ rooms, files }: Hosting): string {
  const perRoom = PER_ROOM.map(([name, type, help, read]) => {
    const lines = [...rooms].map((room) => `propyard_${name}{room="${room.roomId}"} ${read(room) ?? 0}\n`);
    return heading(name, type, help) + lines.join('');
  });
  const whole = [
    ['rooms', 'gauge', 'Open rooms', rooms.size],
    ['file_bytes_total', 'counter', 'Bytes of world files sent', files.bytesSent],
    ['memory_bytes', 'gauge', 'Resident memory', process.memoryUsage.rss()],
  ] as const;
  return [
    ...whole.map(([name, type, help, value]) => `${heading(name, type, help)}propyard_${name} ${value}\n`),
    ...perRoom,
  ].join('');
}

export function healthOf({ rooms, redisProblem }: Hosting): {
  ok: boolean;
  rooms: number;
  players: number;
  problems: string[];
} {
  const unsaved = [...rooms]
    .filter(({ saveProblem }) => saveProblem)
    .map(({ roomId }) => `Room ${roomId} cannot be saved.`);
  const problems = [...(redisProblem ? ['Redis cannot be reached.'] : []), ...unsaved];
  const players = [...rooms].flatMap(({ game }) => [...(game?.host.seats ?? [])]).filter(({ link }) => link).length;
  return { ok: problems.length === 0, rooms: rooms.size, players, problems };
}
