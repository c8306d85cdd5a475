import { clamp } from '../../core/math.ts';
import type { Stage } from '../stage.ts';
import type { Behaviour, Entity } from './entity.ts';
import { addEntityProp, moveMover } from './entity-prop.ts';
import { doorPose, platformPose } from './mover-paths.ts';
import { fireOutput } from './signals.ts';

const start = (stage: Stage, { definition }: Entity<'platform' | 'door' | 'button'>) =>
  addEntityProp(stage, definition);

/** `ticks` counts those it has run for. `running` and `blocked` are 0 or 1. */
export const platform: Behaviour<'platform', { ticks: number; running: number; blocked: number }> = {
  data: ({ running }) => ({ ticks: 0, running: Number(running), blocked: 0 }),
  start,
  tick(stage, entity) {
    const {
      definition,
      state: { data },
    } = entity;
    if (!data.running) return;
    const blocker = moveMover(stage, definition.id, platformPose(definition, (data.ticks + 1) * stage.world.tick));
    if (blocker === undefined) data.ticks++;
    else if (!data.blocked) fireOutput(stage, entity, 'blocked', blocker);
    data.blocked = Number(blocker !== undefined);
  },
  input(_stage, { state: { data } }, { input }) {
    data.running = Number(input === 'toggle' ? !data.running : input === 'start');
  },
};

/** `open` and `goal` run from 0, shut, to 1. `shutsIn` counts ticks down while it stands open. */
type DoorData = { open: number; goal: number; shutsIn: number; activator: number };

function sendDoor(stage: Stage, entity: Entity<'door', DoorData>, goal: number, activator: number): void {
  const { data } = entity.state;
  data.shutsIn = stage.ticksIn(entity.definition.wait ?? 0);
  if (data.goal === goal) return;
  data.goal = goal;
  data.activator = activator;
  fireOutput(stage, entity, goal ? 'opening' : 'closing', activator);
}

export const door: Behaviour<'door', DoorData> = {
  data: () => ({ open: 0, goal: 0, shutsIn: 0, activator: 0 }),
  start,
  tick(stage, entity) {
    const {
      definition,
      state: { data },
    } = entity;
    if (data.open === data.goal) {
      if (data.goal === 1 && definition.wait !== undefined && --data.shutsIn <= 0)
        sendDoor(stage, entity, 0, data.activator);
      return;
    }
    const step = (stage.world.tick / definition.time) * (1 + 1e-9);
    const open = clamp(data.open + (data.goal ? step : -step), 0, 1);
    const blocker = moveMover(stage, definition.id, doorPose(definition, open));
    if (blocker !== undefined) {
      fireOutput(stage, entity, 'blocked', blocker);
      sendDoor(stage, entity, 1 - data.goal, blocker);
      return;
    }
    data.open = open;
    if (open === data.goal) fireOutput(stage, entity, open ? 'opened' : 'closed', data.activator);
  },
  input(stage, entity, { input, activator }) {
    sendDoor(stage, entity, input === 'toggle' ? 1 - entity.state.data.goal : Number(input === 'open'), activator);
  },
  use(stage, entity, player) {
    if (entity.definition.usable) sendDoor(stage, entity, 1 - entity.state.data.goal, player.id);
  },
};

function press(stage: Stage, entity: Entity<'button', { readyAt: number }>, activator: number): void {
  const { data } = entity.state;
  if (stage.state.tick < data.readyAt) return;
  data.readyAt = stage.state.tick + stage.ticksIn(entity.definition.wait);
  fireOutput(stage, entity, 'pressed', activator);
}

export const button: Behaviour<'button', { readyAt: number }> = {
  data: () => ({ readyAt: 0 }),
  start,
  input: (stage, entity, { activator }) => press(stage, entity, activator),
  use: (stage, entity, player) => press(stage, entity, player.id),
};
