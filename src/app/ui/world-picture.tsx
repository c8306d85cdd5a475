/** Top, left and right faces. */
type Shades = readonly [string, string, string];
type Box = readonly [x: number, y: number, z: number, width: number, height: number, depth: number, Shades];

const GRASS: Shades = ['#86bf5c', '#8a6a48', '#6d5238'];
const STONE: Shades = ['#ece6d9', '#c7bfae', '#9f988b'];
const BRICK: Shades = ['#e08a68', '#c4623f', '#96462d'];
const WOOD: Shades = ['#ffd08a', '#f0a23c', '#c9741a'];
const WATER: Shades = ['#55bfe0', '#55bfe0', '#55bfe0'];
const DARK: Shades = ['#465062', '#2b323f', '#1d222c'];
const RED: Shades = ['#ff8570', '#e8553b', '#b73c28'];
const TILE: Shades = ['#8fcf5f', '#ddd6c6', '#aaa394'];
const JELLY: Shades = ['#ffb3d4ee', '#f56aa8ee', '#dc4a8eee'];
const SAND: Shades = ['#efe0ad', '#cdb981', '#a89664'];
const LEAVES: Shades = ['#63ad4c', '#478a3a', '#34692e'];
const BARK: Shades = ['#8a6a48', '#73552f', '#573f23'];
const SNOW: Shades = ['#ffffff', '#dde6f0', '#b4c2d4'];
const ROCK: Shades = ['#b3b6ba', '#8d9095', '#6c6f76'];
const VAULT: Shades = ['#8b86a0', '#5f5a75', '#454158'];
const FLAGS: Shades = ['#d9b984', '#5f5a75', '#454158'];
const FLAME: Shades = ['#fff3c4', '#ffc23c', '#ff8a24'];
const PORTAL: Shades = ['#b8f0ffcc', '#4fd8ffaa', '#2aa8e0aa'];
const EARTH: Shades = ['#c08a56', '#7d5437', '#5a3b28'];
const ROAD: Shades = ['#5c6069', '#5c6069', '#5c6069'];
const TEAL: Shades = ['#5fe0c4', '#7a5a8c', '#5b416c'];
const FROND: Shades = ['#ff9bd0', '#e668b0', '#b84890'];

/** A post, and squares within squares. */
const targetAt = (x: number, y: number, z: number, width: number): Box[] => [
  [x - 0.1, 0, z - 0.2, 0.2, y, 0.2, DARK],
  ...[SNOW, RED, SNOW, RED].map((shades, ring): Box => {
    const side = width * (1 - ring / 4);
    return [x - side / 2, y - side / 2, z + (ring ? 0.1 : 0), side, side, ring ? 0 : 0.1, shades];
  }),
];

/** Boxes are listed from back to front. */
const SCENES: Readonly<Record<string, { sky: [string, string]; sun: string; boxes: readonly Box[] } | undefined>> = {
  yard: {
    sky: ['#3f8fe0', '#cfe8f7'],
    sun: '#fff6d8',
    boxes: [
      [-5, -1, -5, 10, 1, 10, GRASS],
      [-4.6, 0, -4.6, 3.6, 2.6, 3.4, BRICK],
      [-4.8, 2.6, -4.8, 4, 0.3, 3.8, STONE],
      [-3.3, 0, -1.2, 1, 1.7, 0.02, DARK],
      [-4.4, 0, 1, 4.2, 0.15, 3.5, STONE],
      [-4.1, 0.16, 1.3, 3.6, 0, 2.9, WATER],
      [1.2, 0, -4.2, 1.2, 1.2, 1.2, WOOD],
      [2.6, 0, -4.2, 1.2, 1.2, 1.2, WOOD],
      [1.9, 1.2, -4.2, 1.2, 1.2, 1.2, WOOD],
      [3.3, 0, 0.7, 0.8, 0.8, 0.3, DARK],
      [1, 0.4, 1, 3.2, 0.2, 1.8, WOOD],
      [1.5, 0.6, 1.4, 0.25, 1.1, 1, RED],
      [1.75, 0.6, 1.4, 0.9, 0.35, 1, RED],
      [1.2, 0, 2.8, 0.8, 0.8, 0.3, DARK],
      [3.2, 0, 2.8, 0.8, 0.8, 0.3, DARK],
    ],
  },
  hills: {
    sky: ['#3a7fdf', '#ffe3bd'],
    sun: '#fff1c4',
    boxes: [
      [-5, -1, -5, 10, 1, 6, GRASS],
      [-5, -1, 1, 5, 1, 4, GRASS],
      [0, -1, 1, 5, 0.8, 1, SAND],
      [0, -1, 2, 1, 0.8, 3, SAND],
      [1, -1, 2, 4, 0.6, 3, WATER],
      [-5, 0, -5, 6, 1, 4, GRASS],
      [-5, 0, -1, 3, 1, 3, GRASS],
      [-5, 1, -5, 4, 1, 3, ROCK],
      [-5, 1, -2, 2, 1, 2, GRASS],
      [-5, 2, -5, 2, 1, 2, SNOW],
      [-3, 2, -5, 1, 0.5, 1, SNOW],
      [3, 0, -3.6, 0.7, 2, 0.7, BARK],
      [2, 2, -4.6, 2.7, 1.3, 2.7, LEAVES],
      [2.6, 3.3, -4, 1.5, 0.8, 1.5, LEAVES],
      [-4, 0, 3, 1, 1, 1, BRICK],
      [-3, 0, 3, 1, 1, 1, BRICK],
      [-4, 1, 3, 1, 1, 1, WOOD],
    ],
  },
  clay: { sky: ['#3f7fdc', '#f6dcc8'], sun: '#fff1d8', boxes: [] },
  range: {
    sky: ['#3f8fe0', '#dcecf7'],
    sun: '#fff6d8',
    boxes: [
      [-5, -1, -5, 10, 1, 7, SAND],
      [-5, -1, 2, 10, 1, 3, STONE],
      [-5, 0, -5, 10, 1.4, 1, GRASS],
      ...targetAt(-3.2, 2.9, -3.4, 2.2),
      ...targetAt(0.6, 2.7, -3, 2.8),
      [2.9, 0, -2, 1.8, 1.6, 0.4, BRICK],
      ...targetAt(-2.4, 1.1, -0.2, 1.4),
      [-4.4, 0, 2, 3.2, 0.8, 0.5, WOOD],
      [1, 0, 2, 3.4, 0.8, 0.5, WOOD],
      [1.9, 0.8, 1.3, 0.18, 0.18, 1.6, DARK],
      [1.85, 0.8, 2.5, 0.28, 0.36, 0.8, RED],
    ],
  },
  planet: {
    sky: ['#4b2f9a', '#f0b6d8'],
    sun: '#d8fff4',
    boxes: [
      [-5, -1, -5, 10, 1, 10, TEAL],
      [-5, 0, -5, 5, 1, 5, TEAL],
      [-5, 1, -5, 3, 1, 2.5, TEAL],
      [2.4, 0, -3, 0.5, 2.2, 0.5, DARK],
      [1.2, 2.2, -3, 3, 0.4, 0.5, DARK],
      [0.7, 2.6, -3.5, 1.4, 1.5, 1.4, FROND],
      [3.3, 2.6, -3.5, 1.4, 1, 1.4, FROND],
      [-3.2, 0, 2.8, 0.4, 1.6, 0.4, DARK],
      [-3.8, 1.6, 2.2, 1.6, 1, 1.6, FROND],
      [1.2, 0, 2.6, 0.25, 0.7, 0.25, DARK],
      [2.6, 0, 2.6, 0.25, 0.7, 0.25, DARK],
      [1, 0.7, 2, 2, 0.8, 0.9, WOOD],
      [2.8, 1.3, 2.1, 0.8, 0.7, 0.7, WOOD],
    ],
  },
  crypt: {
    sky: ['#0e121c', '#34304c'],
    sun: '#0000',
    boxes: [
      [-5, -1, -5, 10, 1, 10, FLAGS],
      [-5, 0, -5, 10, 3, 0.8, VAULT],
      [-5, 0, -4.2, 0.8, 3, 9.2, VAULT],
      [0.6, 0, -4.2, 1.6, 2.3, 0.05, BARK],
      [-4.2, 1.2, 2.2, 0.2, 0.7, 0.2, DARK],
      [-4.2, 1.9, 2.1, 0.4, 0.6, 0.4, FLAME],
      [3.4, 1.2, -4.2, 0.2, 0.7, 0.2, DARK],
      [3.3, 1.9, -4.2, 0.4, 0.6, 0.4, FLAME],
      [-2.2, 0, -1.6, 1, 3, 1, VAULT],
      [-1.6, 0.4, 3, 0.6, 0.6, 0.6, WOOD],
      [2.6, 0, 0.8, 1.5, 1.8, 1.5, PORTAL],
    ],
  },
  keep: {
    sky: ['#1b2545', '#7c6f96'],
    sun: '#e6ecff',
    boxes: [
      [-5, -1, -5, 10, 1, 10, FLAGS],
      [-5, 0, -3, 2.4, 3.6, 2.4, ROCK],
      [-2.6, 0, -2.4, 5.2, 3, 1.2, ROCK],
      ...[-2.2, -0.4, 1.4].map((x): Box => [x, 3, -1.8, 0.9, 0.6, 0.6, ROCK]),
      [-1, 0, -1.2, 2, 2.3, 0.02, DARK],
      ...[-0.7, -0.1, 0.5].map((x): Box => [x, 0, -1.15, 0.15, 2.3, 0.05, WOOD]),
      [2.6, 0, -3, 2.4, 4.2, 2.4, ROCK],
      [3.4, 1.8, -0.6, 0.9, 1.8, 0.03, RED],
      [-0.4, 0.6, 3.4, 0.8, 0.8, 0.2, FLAME],
      [0.4, 0.9, 3.4, 1.6, 0.22, 0.2, FLAME],
      [1.6, 0.5, 3.4, 0.25, 0.4, 0.2, FLAME],
    ],
  },
  mine: {
    sky: ['#120d0b', '#4a3020'],
    sun: '#0000',
    boxes: [
      [-6, -3, -1.6, 12, 7.6, 0.6, EARTH],
      [-6, -3, -1, 12, 1, 2.4, EARTH],
      [-6, 1, -1, 5, 1, 2.4, EARTH],
      [-4.2, 2, -0.2, 0.6, 0.6, 0.6, FLAME],
      ...[-0.6, 0.5].map((x): Box => [x, -2, -1, 0.15, 4.8, 0.15, WOOD]),
      ...[-1.4, -0.6, 0.2, 1, 1.8].map((y): Box => [-0.45, y, -1, 0.95, 0.15, 0.15, WOOD]),
      [2.4, 1.6, -1, 0.4, 0.6, 0.4, FLAME],
      [3.6, -2, -1, 2.4, 1.4, 2.4, EARTH],
      [4.4, -0.6, -0.2, 0.7, 1.3, 0.7, PORTAL],
    ],
  },
  track: {
    sky: ['#3f8fe0', '#d8eefa'],
    sun: '#fff6d8',
    boxes: [
      [-5, -1, -5, 10, 1, 10, GRASS],
      [-4.3, 0, -4.3, 8.6, 0, 8.6, ROAD],
      [-2.4, 0, -2.4, 4.8, 0, 4.8, GRASS],
      [-1.6, 0, -1.6, 0.5, 1.4, 0.5, BARK],
      [-2.3, 1.4, -2.3, 1.9, 1.7, 1.9, LEAVES],
      ...[0, 1, 2, 3, 4, 5].map((n): Box => [n * 0.8 - 2.4, 0, 2.1, 0.8, 0.1, 0.3, n % 2 ? SNOW : RED]),
      [2.1, 0, -0.2, 0.2, 2.8, 0.2, SNOW],
      [2.4, 0, -0.3, 1.9, 0, 0.4, SNOW],
      ...[0, 1, 2, 3].map((n): Box => [2.3 + n * 0.55, 2.2, -0.2, 0.55, 0.6, 0.15, n % 2 ? SNOW : DARK]),
      [4.5, 0, -0.2, 0.2, 2.8, 0.2, SNOW],
    ],
  },
  jelly: {
    sky: ['#6f8fe8', '#f3e6f2'],
    sun: '#fff1e0',
    boxes: [
      [3, 1.2, -8, 2.6, 0.5, 2.6, TILE],
      [4.2, 1.7, -6.8, 0.12, 2.6, 0.12, STONE],
      [4.32, 3.3, -6.8, 1.4, 0.9, 0.05, RED],
      [-7, 0, -2, 1.8, 0.4, 1.8, TILE],
      [2.4, -0.4, -2.6, 2.2, 0.5, 2.2, TILE],
      [3.3, 0.9, -1.7, 0.55, 0.55, 0.15, WOOD],
      [-0.6, -1.2, 0.6, 2.6, 0.5, 2.6, TILE],
      [-4.6, -1.4, 4, 3, 0.5, 3, TILE],
      [-1.2, 0.6, 0.6, 1.9, 2.2, 1.9, JELLY],
      [0.7, 1.6, 0.95, 0.01, 0.55, 0.28, DARK],
      [0.7, 1.6, 1.75, 0.01, 0.55, 0.28, DARK],
    ],
  },
};
const PLAIN = { sky: ['#2b3546', '#55627a'], sun: '#0000', boxes: [[-2, -2, -2, 4, 4, 4, WOOD] as const] };

function facesOf([x, y, z, width, height, depth]: Box): string[] {
  const at = (a: number, b: number, c: number) => {
    const [px, py, pz] = [x + a * width, y + b * height, z + c * depth];
    return `${160 + (px - pz) * 12},${98 + (px + pz) * 5.6 - py * 12}`;
  };
  return [
    [at(0, 1, 0), at(1, 1, 0), at(1, 1, 1), at(0, 1, 1)],
    [at(0, 1, 1), at(1, 1, 1), at(1, 0, 1), at(0, 0, 1)],
    [at(1, 1, 0), at(1, 1, 1), at(1, 0, 1), at(1, 0, 0)],
  ].map((corners) => corners.join(' '));
}

/** Clay has no corners, so it is no scene of boxes. */
function ClayIsland() {
  const slime = (x: number, y: number, size: number, color: string) => (
    <g transform={`translate(${x} ${y}) scale(${size})`}>
      <path d="M-20 0C-26-16-14-32 0-32S26-16 20 0C12 5-12 5-20 0Z" fill={color} />
      <ellipse cx="-9" cy="-25" rx="5" ry="2.5" fill="#fff8" transform="rotate(-30 -9 -25)" />
      {[-7, 7].map((side) => (
        <g key={side}>
          <circle cx={side} cy="-16" r="5.5" fill="#fff" />
          <circle cx={side + 0.8} cy="-15.5" r="2.8" fill={DARK[2]} />
        </g>
      ))}
      <path d="M-4-7Q0-3.5 4-7" fill="none" stroke={DARK[2]} stroke-width="1.5" stroke-linecap="round" />
    </g>
  );
  return (
    <>
      <rect x="-160" y="112" width="640" height="140" fill={WATER[0]} />
      <ellipse cx="160" cy="136" rx="142" ry="36" fill={SAND[0]} />
      <ellipse cx="160" cy="130" rx="126" ry="31" fill={GRASS[0]} />
      {[0, 1, 2].map((n) => (
        <circle key={n} cx={112 + n * 11} cy={38 - n * 11} r={9 + n * 3} fill="#b9aeb8" opacity={0.9 - n * 0.2} />
      ))}
      <path d="M56 120Q88 96 98 50Q110 44 122 50Q132 96 166 118Q110 132 56 120Z" fill={BRICK[1]} />
      <path d="M98 50Q110 44 122 50L125 66Q119 72 116 62Q114 96 108 84Q106 58 95 64Z" fill={FLAME[2]} />
      <path d="M176 116Q200 96 212 62Q219 52 226 62Q240 98 266 120Q220 128 176 116Z" fill={VAULT[0]} />
      <path d="M212 62Q219 52 226 62L236 84Q229 92 224 83Q217 96 212 85Q205 90 202 84Z" fill={SNOW[0]} />
      <ellipse cx="92" cy="139" rx="22" ry="8" fill={BRICK[2]} />
      <ellipse cx="92" cy="142" rx="17" ry="5" fill={BRICK[0]} />
      {slime(160, 148, 1.35, '#3fb552')}
      {slime(216, 144, 0.7, '#ff6fa5')}
    </>
  );
}

/** An isometric sketch of a built-in world, which shows long before the world itself could. */
export function WorldPicture({ name }: { name: string }) {
  const { sky, sun, boxes } = SCENES[name] ?? PLAIN;
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true" style={{ background: `linear-gradient(${sky})` }}>
      <circle cx="46" cy="36" r="26" fill={sun} opacity="0.25" />
      <circle cx="46" cy="36" r="15" fill={sun} />
      {name === 'clay' && <ClayIsland />}
      {boxes.flatMap((box) =>
        facesOf(box).map((points, side) => <polygon key={points} points={points} fill={box[6][side]} />),
      )}
    </svg>
  );
}
