import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { addScaled, fromTriple, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import { LARGEST_STROKE } from '../../world/clay.ts';
import { dripSchema, LIQUIDS, slimeSchema, smokeSchema } from '../../world/goo-definition.ts';
import { castRay } from '../casts.ts';
import { type ConsoleCall, type ConsoleCommand, parseNumber } from '../console/console-command.ts';
import { aimOf } from '../tools/aim.ts';
import { recordEdit } from '../tools/history.ts';
import { eyePosition, viewDirection } from '../view.ts';
import { chance, newBlobId } from './blobs.ts';
import { BRUSH, brushOf } from './clay-tool.ts';
import { addDrip, addLava } from './drips.ts';
import { addSmoke, addSnow } from './effects.ts';
import { sculpt } from './sculpt.ts';
import { addSlime } from './slimes.ts';
import { gooEdit } from './undo.ts';

/** Metres: how far a thing is put at most, and how far with nothing to aim at. */
const REACH = 30;
const MID_AIR = 5;
const DROPS = 14;
const TEMPERS = ['tame', 'wild'];

interface Place {
  position: Vec3;
  normal: Vec3;
}

function aimedPlace({ stage, player }: ConsoleCall): Place {
  const ahead = addScaled(vec3(), eyePosition(vec3(), player), viewDirection(vec3(), player), MID_AIR);
  return aimOf(stage, player, REACH)?.hit ?? { position: ahead, normal: vec3(0, 1, 0) };
}

const off = ({ position, normal }: Place, metres: number) => toTriple(addScaled(vec3(), position, normal, metres));

function pick<Choice extends string>(what: string, word: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((name) => sameWord(name, word));
  if (choice === undefined) throw new InputError(describeUnknown(what, word, choices));
  return choice;
}

/** A command that makes something where the player aims, as one step of undo. */
function maker(
  label: string,
  usage: string,
  help: string,
  make: (call: ConsoleCall, origin: number, place: Place) => void,
): ConsoleCommand {
  return {
    usage,
    help,
    needs: 'spawn',
    run(call) {
      const origin = newBlobId(call.stage);
      make(call, origin, aimedPlace(call));
      recordEdit(call.player, { label, goo: gooEdit({ remove: origin }) });
      return undefined;
    },
  };
}

/** Commands for slimes, effects and clay. */
export const GOO_COMMANDS: Record<string, ConsoleCommand> = {
  slime: maker(
    'slime',
    '[RADIUS] [tame|wild]',
    'makes a slime where you aim; a wild one bites',
    ({ stage, words: [size = '0.5', temper = 'tame'] }, origin, place) => {
      const radius = parseNumber(size, 0.1, 8);
      const wild = pick('temper', temper, TEMPERS) === 'wild' && {
        chases: true,
        damage: 10 * radius,
        color: '#d2453a',
      };
      addSlime(stage, origin, slimeSchema.parse({ at: off(place, radius), radius, ...wild }));
    },
  ),
  drip: {
    ...maker('drips', '[LIQUID]', 'lets water, slime or lava drip where you aim', (call, origin, place) => {
      const liquid = pick('liquid', call.words[0] ?? 'water', LIQUIDS);
      const [x, y, z] = off(place, 0.4);
      for (let drop = 0; drop < DROPS; drop++) {
        const stray = (channel: number) => (chance(call.stage, origin, drop * 2 + channel) - 0.5) * 0.7;
        const velocity = [stray(0), 1 + drop * 0.35, stray(1)];
        addDrip(call.stage, origin, dripSchema.parse({ at: [x + stray(0), y, z + stray(1)], liquid, velocity }));
      }
    }),
    choices: () => LIQUIDS,
  },
  lava: maker('lava', '[RADIUS]', 'makes a pool of lava where you aim', ({ stage, words }, origin, place) => {
    const radius = parseNumber(words[0] ?? '1.5', 0.2, 50);
    // Aimed at a wall, it lies on the ground before it.
    const from = fromTriple(off(place, place.normal.y > 0.7 ? 0.05 : radius));
    const ground = castRay(stage, { from, direction: vec3(0, -1, 0), maxDistance: REACH, props: false });
    if (!ground) throw new InputError('There is no ground there for lava to lie on.');
    addLava(stage, origin, { at: off(ground, 0.02), radius }, ground.normal);
  }),
  smoke: maker('smoke', '[RADIUS]', 'makes a cloud of smoke where you aim', ({ stage, words }, origin, place) => {
    const radius = parseNumber(words[0] ?? '1.5', 0.1, 20);
    addSmoke(stage, origin, smokeSchema.parse({ at: off(place, radius * 0.6), radius, seconds: 20, rise: 0.12 }));
  }),
  snow: maker('snow', '[RADIUS]', 'lets it snow around where you aim', ({ stage, words }, origin, place) => {
    addSnow(stage, origin, { at: off(place, 0), radius: parseNumber(words[0] ?? '20', 1, 10_000), settled: false });
  }),
  brush: {
    usage: 'RADIUS',
    help: 'sets the size of the clay tool, in metres',
    needs: 'tools',
    run({ stage, player, words }) {
      brushOf(stage, player).radius = parseNumber(words[0], BRUSH.least, BRUSH.most);
      return undefined;
    },
  },
  clay: {
    usage: 'carve|add X Y Z RADIUS',
    help: 'carves or adds a ball of clay',
    needs: 'tools',
    choices: () => ['carve', 'add'],
    run({ stage, player, words: [action, x, y, z, size] }) {
      const adds = pick('action', action, ['carve', 'add']) === 'add';
      const center = vec3(parseNumber(x), parseNumber(y), parseNumber(z));
      const layers = sculpt(stage, { center, radius: parseNumber(size, 0.05, LARGEST_STROKE), adds }, player.id);
      if (layers.length === 0) return 'There is no clay there.';
      recordEdit(player, { label: 'clay', goo: gooEdit({ layers }) });
      return undefined;
    },
  },
};
