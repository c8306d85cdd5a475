import { createRandom, nextRandom } from '../../../core/random.ts';
import { BUILT_IN_RADARS, type Candidate, firstRejection, type Radar } from '../../../generate/radars.ts';
import { flood, stepsFrom } from '../../../generate/reach.ts';
import { choice, type Lab, range, scene, sequence } from '../lab.ts';
import { INK, type Pen, point } from '../pen.ts';

const SIDE = 12;
const COUNT = 500;
const placeOf = (cell: number) => point(cell % SIDE, Math.floor(cell / SIDE));

/** Tempting, and wrong: a winding way can be far longer than the distance. */
const TOO_NEAR: Radar = {
  name: 'tooNear',
  cost: 0,
  rejects({ entry, exit, length }) {
    const [a, b] = [entry, exit].map(placeOf);
    return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < length.min!;
  },
};

function makeCandidates(walls: number, length: Candidate['length']): Candidate[] {
  const random = createRandom(7);
  return sequence(COUNT).map(() => {
    const walkable = Uint8Array.from({ length: SIDE * SIDE }, () => Number(nextRandom(random) >= walls));
    const [entry, exit] = [0, 1].map(() => Math.floor(nextRandom(random) * walkable.length));
    walkable[entry] = walkable[exit] = 1;
    const walkableCount = walkable.reduce((sum, open) => sum + open, 0);
    return { width: SIDE, height: SIDE, walkable, walkableCount, entry, exit, markers: [], isPlain: true, length };
  });
}

/** Every candidate is searched here, to check the radars. A generator would search only those that pass. */
function judge(level: Candidate, radars: readonly Radar[]) {
  const { distances } = flood(SIDE * SIDE, level.entry, (cell) => stepsFrom(level, cell));
  const steps = distances[level.exit];
  return {
    level,
    distances,
    radar: firstRejection(radars, level)?.name,
    isGood: steps >= level.length.min! && steps <= level.length.max!,
  };
}

function drawVerdict(pen: Pen, { level, distances, radar, isGood }: ReturnType<typeof judge>): void {
  const color = radar ? (isGood ? INK.red : INK.violet) : isGood ? INK.teal : INK.orange;
  for (const [cell, open] of level.walkable.entries()) {
    const { x, y } = placeOf(cell);
    if (open) pen.box(point(x, y), point(x + 1, y + 1), color, { fill: distances[cell] < 0 ? 0.15 : 0.5, width: 0 });
  }
  for (const { x, y } of [level.entry, level.exit].map(placeOf)) pen.dot(point(x + 0.5, y + 0.5), INK.text, 3);
  pen.text(radar ?? (isGood ? 'kept' : 'search'), point(SIDE / 2, 0), color, 'center', 0, 15);
}

const sifting = scene({
  title: 'Sifting 500 random levels',
  text: 'The way between the two dots must be of a wanted length. A search settles that, but may visit every cell. A radar is a quick test that goes first, and may only ever say "certainly bad". Allow no slack, and parity joins in. Then add a radar that rejects ends that are too near each other, and count the good levels that it loses.',
  controls: {
    radars: choice('Radars', 'built in', 'none', 'with tooNear'),
    walls: range('Walls', 35, 0, 70, 5, '%'),
    least: range('Shortest way', 8, 2, 24, 1, ' steps'),
    slack: range('Slack', 2, 0, 12, 1, ' steps'),
  },
  draw(pen, { radars: chosen, walls, least, slack }) {
    const radars = chosen === 'none' ? [] : chosen === 'built in' ? BUILT_IN_RADARS : [...BUILT_IN_RADARS, TOO_NEAR];
    const verdicts = makeCandidates(walls / 100, { min: least, max: least + slack }).map((level) =>
      judge(level, radars),
    );
    for (const [n, verdict] of verdicts.slice(0, 21).entries()) {
      pen.look(48 - (n % 7) * 14, Math.floor(n / 7) * 15.5 - 8.5, 7.4);
      drawVerdict(pen, verdict);
    }
    pen.legend({
      'A radar rejected it': INK.violet,
      'The search did': INK.orange,
      Kept: INK.teal,
      'Good, and lost': INK.red,
    });
    const count = (test: (verdict: (typeof verdicts)[0]) => unknown) => String(verdicts.filter(test).length);
    const byRadar = radars.map(({ name }) => [`By ${name}`, count(({ radar }) => radar === name)]);
    return {
      ...Object.fromEntries(byRadar.filter(([, rejected]) => rejected !== '0')),
      Searched: count(({ radar }) => !radar),
      Kept: count(({ radar, isGood }) => !radar && isGood),
      'Good, and lost': count(({ radar, isGood }) => radar && isGood),
    };
  },
});

export const lab: Lab = {
  uses: 'BUILT_IN_RADARS, firstRejection, flood',
  scenes: [sifting],
  quiz: [
    {
      text: 'A level passes every radar. What do you know?',
      answers: ['It can be finished', 'It still has to be searched', 'Its way is of the right length'],
      right: 1,
      why: 'A radar proves only that a level is bad. Passing proves nothing.',
    },
    {
      text: 'The ends are 7 steps apart on an empty grid. With walls, can the way take exactly 12?',
      answers: ['No', 'Yes, with a detour', 'Only on a large grid'],
      right: 0,
      why: 'Each step away needs a step back, so a detour adds an even number. The way is 7, 9, 11 or 13 steps, and so on.',
    },
    {
      text: 'Which radar is safe?',
      answers: [
        'The ends are nearer than the shortest way allowed',
        'More than half the cells are wall',
        'The ends are farther than the longest way allowed',
      ],
      right: 2,
      why: 'The distance is a lower bound on the way. Near ends may have a long way between them, and one corridor through solid rock is enough.',
    },
  ],
};
