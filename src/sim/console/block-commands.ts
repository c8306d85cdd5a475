import { InputError } from '../../core/errors.ts';
import { baseName } from '../../core/files.ts';
import { type Triple, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import {
  countBlocks,
  fillBlocks,
  holdBlock,
  makeProp,
  pasteFile,
  pickBlock,
  setBlock,
  structureNamed,
} from '../blocks/block-actions.ts';
import { aimAtCells } from '../blocks/block-aim.ts';
import { HOTBAR_SLOTS } from '../blocks/builder-state.ts';
import { cellAt, pointIn } from '../blocks/cells.ts';
import type { Stage } from '../stage.ts';
import { BUILDER_MODES, type BuilderState } from '../state.ts';
import { giveTool } from '../tools/tools.ts';
import { type ConsoleCall, type ConsoleCommand, parseNumber } from './console-command.ts';
import { choose } from './sandbox-commands.ts';

/** Three words, from the one at `first`. `~` is where the player's feet are, and `~2` is two further. */
function parsePoint({ player, words }: ConsoleCall, first: number): Vec3 {
  if (words.length < first + 3) throw new InputError('A place needs three numbers: X Y Z.');
  const axes = toTriple(player.position).map((own, axis) => {
    const word = words[first + axis];
    return word.startsWith('~') ? parseNumber(String(own + parseNumber(word.slice(1) || '0'))) : parseNumber(word);
  });
  return vec3(...axes);
}

function parseCell(call: ConsoleCall, first: number): Triple {
  return cellAt(call.stage.world.blocks.layer(), parsePoint(call, first));
}

function takeTool({ stage, player }: ConsoleCall, mode: BuilderState['mode']): void {
  giveTool(stage, player, 'blocks');
  player.builder.mode = mode;
  player.builder.paste = null;
}

const gridOf = ({ world }: Stage) => world.blocks.layer().layer.grid;

const COMMANDS: Record<string, ConsoleCommand> = {
  blocks: {
    usage: 'MODE',
    help: 'takes the blocks tool, to build, select or make a prop',
    choices: () => BUILDER_MODES,
    run: (call) => void takeTool(call, choose('mode', call.words[0], BUILDER_MODES) as BuilderState['mode']),
  },
  block: {
    usage: 'NAME',
    help: 'takes a block in hand: a name, or a colour such as #e8743b',
    choices: ({ world }) => world.blocks.grid?.families ?? [],
    run(call) {
      const { name, shape } = gridOf(call.stage).type(call.words[0]);
      if (shape === 'none') throw new InputError('Air cannot be held. Break a block to make some.');
      takeTool(call, 'build');
      holdBlock(call.player, name);
      return undefined;
    },
  },
  hotbar: {
    usage: 'SLOT',
    help: `takes the block in that slot, from 1 to ${HOTBAR_SLOTS}`,
    run(call) {
      const slot = Math.floor(parseNumber(call.words[0], 1, HOTBAR_SLOTS));
      takeTool(call, 'build');
      call.player.builder.slot = slot - 1;
      return undefined;
    },
  },
  pickblock: {
    usage: '',
    help: 'takes the block that you aim at',
    run(call) {
      const { layer, target } = aimAtCells(call.stage, call.player);
      if (!target) throw new InputError('Aim at a block.');
      pickBlock(call.player, gridOf(call.stage).type(layer.layer.grid.get(...target).name));
      return void takeTool(call, 'build');
    },
  },
  getblock: {
    usage: 'X Y Z',
    help: 'names the block there',
    run: (call) => gridOf(call.stage).get(...parseCell(call, 0)).name,
  },
  setblock: {
    usage: 'X Y Z NAME',
    help: 'sets one block; ~ is where you are, and air removes it',
    run(call) {
      const { stage, player, words } = call;
      return void setBlock(stage, player, stage.world.blocks.layer(), parseCell(call, 0), gridOf(stage).type(words[3]));
    },
  },
  fill: {
    usage: '[X Y Z X Y Z] NAME',
    help: 'fills the box between two corners, or else the selection',
    choices: ({ world }) => world.blocks.grid?.families ?? [],
    run(call) {
      const { stage, player, words } = call;
      const selected = player.builder.corners.map((corner) => cellAt(stage.world.blocks.layer(), corner));
      if (words.length !== 7 && (words.length !== 1 || selected.length === 0))
        throw new InputError('Usage: fill X Y Z X Y Z NAME, or fill NAME once a box is selected.');
      const corners = words.length === 7 ? [parseCell(call, 0), parseCell(call, 3)] : selected;
      return `Changed ${countBlocks(fillBlocks(stage, player, corners, words.at(-1)!))}.`;
    },
  },
  select: {
    usage: '[X Y Z X Y Z]',
    help: 'selects the box between two corners, or nothing',
    run(call) {
      const cells = call.words.length > 0 ? [parseCell(call, 0), parseCell(call, 3)] : [];
      call.player.builder.corners = cells.map((cell) => pointIn(call.stage.world.blocks.layer(), cell));
      return void takeTool(call, 'select');
    },
  },
  paste: {
    usage: 'FILE [X Y Z] [TURN]',
    help: 'places a voxel file with its least corner there, or else by aim',
    run(call) {
      const { stage, player, words } = call;
      const [file] = words;
      const { remark } = structureNamed(stage, file);
      if (words.length === 1) {
        takeTool(call, 'build');
        player.builder.paste = { file, turns: 0, lift: 0 };
        return `Aim to place ${baseName(file)}.${remark}`;
      }
      const turns = parseNumber(words[4] ?? '0') / 90;
      if (!Number.isInteger(turns)) throw new InputError('A turn is a multiple of 90 degrees, to the left.');
      return pasteFile(stage, player, stage.world.blocks.layer(), file, parseCell(call, 1), turns & 3) + remark;
    },
  },
  makeprop: {
    usage: '[X Y Z]',
    help: 'turns the build there, or the one that you aim at, into a prop',
    run(call) {
      const { stage, player, words } = call;
      const { layer, target } =
        words.length > 0
          ? { layer: stage.world.blocks.layer(), target: parseCell(call, 0) }
          : aimAtCells(stage, player);
      return makeProp(stage, player, layer, target);
    },
  },
};

/** Commands for building with blocks. A host has `world.blocks` prepared before it runs one. */
export const BLOCK_COMMANDS: Record<string, ConsoleCommand> = Object.fromEntries(
  Object.entries(COMMANDS).map(([name, command]) => [name, { ...command, needs: 'tools' }]),
);
