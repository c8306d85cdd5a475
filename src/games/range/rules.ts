import { RINGS } from '../../assets/props/targets.ts';
import type { HudPlot } from '../../sim/rules/hud.ts';
import type { Game, Rules } from '../../sim/rules/rules.ts';
import type { Strike } from '../../sim/weapons/combat-types.ts';
import { isRangeState } from '../saved-states.ts';
import { LANES, type Lane } from './plan.ts';

/** What one player has done to the target that they hit last. */
interface Card {
  lane: string;
  /** Metres from its middle, near misses included. */
  points: [number, number][];
  shots: number;
  hits: number;
  /** Of the last shot that hit, all its pellets together; and whether the newest shot has yet to. */
  damage: number;
  isOpen: boolean;
}

interface RangeState {
  /** By player id. */
  cards: Record<number, Card>;
}

const MOST_POINTS = 90;
/** The plot shows this many of a target's radii each way. */
const MARGIN = 1.3;

const newCard = (lane = ''): Card => ({ lane, points: [], shots: 0, hits: 0, damage: 0, isOpen: false });
const laneOf = (id: string) => LANES.find((lane) => lane.id === id);
const reachOf = ({ id, width }: Lane) => (width / 2) * (id === 'board' ? 1 : MARGIN);
const toMillimetre = (metres: number) => Math.round(metres * 1000) / 1000;

/** Plots where a shot crossed the face of a lane's target, if it did so near enough. */
function mark(game: Game<RangeState>, card: Card, lane: Lane, { position, direction }: Readonly<Strike>): void {
  const middle = game.prop(lane.id)?.position;
  if (!middle || direction.z > -0.1 || position.z > -lane.metres + 0.2) return;
  const back = (position.z + lane.metres) / direction.z;
  const [x, y] = [position.x - direction.x * back - middle.x, position.y - direction.y * back - middle.y];
  if (Math.max(Math.abs(x), Math.abs(y)) > reachOf(lane)) return;
  if (card.points.push([toMillimetre(x), toMillimetre(y)]) > MOST_POINTS) card.points.shift();
}

function plotOf({ lane: id, points }: Card): HudPlot {
  const lane = laneOf(id);
  if (!lane) return { title: 'Your hits', points: [], reach: MARGIN, rings: RINGS, notes: ['Shoot a target'] };
  const mean = (axis: number) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const squares = points.flatMap(([x, y]) => points.map(([u, v]) => (x - u) * (x - u) + (y - v) * (y - v)));
  const cm = (metres: number) => `${Math.abs(Math.round(metres * 100))} cm`;
  const notes = [
    `Group of ${points.length}: ${cm(Math.sqrt(Math.max(0, ...squares)))} across`,
    `${cm(mean(0))} ${mean(0) < 0 ? 'left' : 'right'}, ${cm(mean(1))} ${mean(1) < 0 ? 'low' : 'high'}`,
  ];
  const rings = RINGS.map((share) => (share * lane.width) / 2);
  return { title: lane.label, points, reach: reachOf(lane), rings, notes: points.length > 0 ? notes : [] };
}

/** Every weapon, endless rounds, nobody hurt, and a plot of where the shots went. */
export const rangeRules: Rules<RangeState> = {
  isState: isRangeState,
  state: () => ({ cards: {} }),
  allow: { spawn: false, tools: false },

  join(game, player) {
    game.state.cards[player.id] = newCard();
  },
  leave(game, player) {
    delete game.state.cards[player.id];
  },
  spawn(game, player) {
    for (const name of game.weapons) game.give(player, name, { hold: false });
  },
  hit: (_game, victim, amount) => ('isBot' in victim && !victim.isBot ? 0 : amount),
  shot(game, player, weapon) {
    const card = game.state.cards[player.id];
    card.shots++;
    card.isOpen = true;
    game.giveAmmo(player, weapon, game.weapon(weapon)!.magazine);
  },
  strike(game, strike) {
    const { cards } = game.state;
    let card = cards[strike.attacker];
    if (!card) return;
    const struck = laneOf(strike.prop);
    // A shot that has hit one target does not also pick the one behind it.
    if (struck && struck.id !== card.lane && card.isOpen)
      card = cards[strike.attacker] = { ...newCard(struck.id), shots: 1, isOpen: true };
    const lane = laneOf(card.lane);
    if (!lane) return;
    if (struck === lane) {
      if (card.isOpen) Object.assign(card, { hits: card.hits + 1, damage: 0, isOpen: false });
      card.damage += strike.damage;
    }
    if (struck === lane || card.isOpen) mark(game, card, lane, strike);
  },
  commands: {
    clearplot(game, { id }) {
      game.state.cards[id] = newCard(game.state.cards[id].lane);
      return undefined;
    },
  },

  hud(game, player) {
    const card = game.state.cards[player.id] ?? newCard();
    return {
      stats: [
        { label: 'Hits', value: `${card.hits} / ${card.shots}` },
        { label: 'Damage', value: card.hits > 0 ? card.damage.toFixed(1) : '–' },
      ],
      plot: plotOf(card),
      actions: [{ label: 'Clear the plot', run: 'clearplot' }],
      tunesWeapons: true,
    };
  },
};
