import { clamp } from '../../../core/math.ts';
import { Button, createCommand } from '../../../engine/index.ts';
import { blendPlayer, framePlayer } from '../../../net/player-pose.ts';
import { type PosedHitbox, poseHitboxes } from '../../../sim/weapons/hitboxes.ts';
import { choice, fixed, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, type Point, point } from '../pen.ts';
import { FLOOR, simulate } from '../simulate.ts';

const SNAPSHOT_MS = 50;
/** When the shot reaches the server. */
const NOW = 1200;

/** A real player who runs to the right, in 20 snapshots a second. */
const record = () =>
  simulate({ layers: [FLOOR] }, (sim) => {
    const id = sim.addPlayer();
    const frames = sequence(NOW / SNAPSHOT_MS + 1).map(() => {
      for (let tick = 0; tick < 3; tick++)
        sim.step([createCommand(id, { buttons: Button.forward, yaw: -Math.PI / 2 })]);
      return framePlayer(sim.player(id), 0);
    });
    return { frames, catalog: sim.world.catalog };
  });

let recording: ReturnType<typeof record> | undefined;

/** For a shot that flies straight into the picture. */
function isHit({ a, b, radius }: PosedHitbox, { x, y }: Point): boolean {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(a.x + dx * along - x, a.y + dy * along - y) <= radius;
}

const rewinding = scene({
  title: 'Rewinding a shot',
  text: "You aim at a runner's head. What you see left the server half a ping ago, and is held back a little more so that there are two snapshots to blend. Your shot takes the other half to get there. So the server blends the same two snapshots, and shoots at those hitboxes. It limits how far back it will go, or victims would be hit long after reaching cover.",
  controls: {
    method: choice('The server rewinds', 'nothing', 'the ping', 'all'),
    ping: range('Ping', 120, 0, 400, 10, ' ms'),
    delay: range('Interpolation delay', 100, 50, 200, 10, ' ms'),
    cap: range('Longest rewind', 300, 0, 600, 10, ' ms'),
  },
  measure: () => (recording ??= record()),
  draw(pen, { method, ping, delay, cap }, { frames, catalog }) {
    const before = (ms: number) => {
      const at = (NOW - ms) / SNAPSHOT_MS;
      const pose = blendPlayer(frames[Math.floor(at)], frames[Math.floor(at) + 1], at % 1);
      return { x: pose.position.x, boxes: poseHitboxes(catalog, pose) };
    };
    const rewind = Math.min(cap, method === 'all' ? ping + delay : method === 'the ping' ? ping : 0);
    const [now, seen, tested] = [0, ping + delay, rewind].map(before);
    const aim = seen.boxes.find(({ zone }) => zone === 'head')!.a;
    pen.look(now.x - 1.4, 0.9, 145);
    pen.line([point(now.x - 5, 0), point(now.x + 2, 0)], INK.faint);
    for (const n of sequence(13)) {
      const at = point(before(n * SNAPSHOT_MS).x, -0.08);
      pen.dot(at, INK.muted, 2.5);
      if (n % 2 === 0) pen.text(n ? `−${n * SNAPSHOT_MS}` : 'now', at, INK.muted, 'center', 0, 20);
    }
    for (const { a, b, radius } of now.boxes) pen.capsule(a, b, radius, INK.muted, { fill: 0.25, width: 0 });
    for (const { a, b, radius } of seen.boxes) pen.capsule(a, b, radius, INK.teal, { fill: 0.55, width: 0 });
    for (const { a, b, radius } of tested.boxes) pen.capsule(a, b, radius, INK.orange, { width: 1.5 });
    pen.circle(aim, 0.07, INK.text);
    pen.dot(aim, INK.text, 2.5);
    pen.legend({ 'On your screen': INK.teal, 'What the server tests': INK.orange, 'Where they are now': INK.muted });
    return {
      'You are behind by': `${ping + delay} ms`,
      Rewound: `${rewind} ms`,
      Error: `${fixed(tested.x - seen.x)} m`,
      Result: tested.boxes.find((box) => isHit(box, aim))?.zone ?? 'miss',
    };
  },
});

export const lab: Lab = {
  uses: 'framePlayer, blendPlayer, poseHitboxes',
  scenes: [rewinding],
  quiz: [
    {
      text: 'With a ping of 80 ms and 100 ms of interpolation, how far must the server rewind?',
      answers: ['40 ms', '140 ms', '180 ms'],
      right: 2,
      why: 'The whole round trip counts: half for the snapshot to reach you, and half for your shot to get back. The delay is added to that.',
    },
    {
      text: 'Why blend snapshots, when the server has every tick?',
      answers: ['The client never saw those ticks', 'Ticks take too much memory', 'Blending hides cheats'],
      right: 0,
      why: 'The shooter aimed at a blend of two rounded snapshots. Only the same blend gives the same hitboxes.',
    },
    {
      text: 'Who pays for lag compensation?',
      answers: ['The shooter', 'The target', 'Nobody'],
      right: 1,
      why: 'They can be hit where they stood a moment ago, after reaching cover. The limit on the rewind bounds that moment.',
    },
  ],
};
