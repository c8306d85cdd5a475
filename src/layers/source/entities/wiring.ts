import { clamp } from '../../../core/math.ts';
import { MOST_CONNECTIONS } from '../../../world/entity-definition.ts';
import { type Connection, matchesName, type Wire } from '../../../world/entity-wiring.ts';
import { type Entity, nameOf, type Output } from '../formats/entities.ts';
import { type Group, groupOf, typeOf } from './classes.ts';
import { nestedOutput, translateInput, translateOutputName } from './inputs.ts';

export type Connections = Record<string, Connection[]>;

/** One entity of each group that a name finds. */
type Targets = Map<Group | 'player', Entity | undefined>;

const PLAYER: Targets = new Map([['player', undefined]]);
const PLAYER_OR_PROP: Targets = new Map([...PLAYER, ['body', undefined]]);
const TRAIN: Targets = new Map([['train', undefined]]);

/** Turns a map's outputs into connections. What an input means depends on the class of what takes it. */
export class Wiring {
  readonly #byName = new Map<string, Targets>();
  readonly #byPattern = new Map<string, Targets>();
  readonly #onUnknown: (what: string) => void;

  constructor(entities: readonly Entity[], onUnknown: (what: string) => void) {
    this.#onUnknown = onUnknown;
    for (const entity of entities) {
      const [name, group] = [nameOf(entity), groupOf(entity)];
      if (name && group) this.#add(name, group, entity);
      for (const written of entity.outputs) {
        const output = nestedOutput(written) ?? written;
        const given = output.input === 'addoutput' ? translateInput('player', output) : undefined;
        if (given?.input === 'rename' && output.target.startsWith('!')) this.#add(String(given.value), 'player');
      }
    }
    // A renamed entity keeps its class.
    for (const { outputs } of entities) {
      for (const output of outputs) {
        const given = output.input === 'addoutput' ? translateInput('marker', output) : undefined;
        if (given?.input !== 'rename') continue;
        for (const [group, entity] of this.#byName.get(output.target) ?? [])
          this.#add(String(given.value), group, entity);
      }
    }
  }

  connectionsOf(entity: Entity, group: Group): Connections {
    const on: Connections = {};
    // The games fire the last that was written first.
    for (const output of entity.outputs.toReversed()) {
      const name = translateOutputName(group, output.name);
      if (!name) this.#onUnknown(`${entity.classname}.${output.name}`);
      else connect(on, name, ...this.#translate(output, new Map([[group, entity]]), group));
    }
    return on;
  }

  #add(name: string, group: Group | 'player', entity?: Entity): void {
    const targets: Targets = this.#byName.get(name) ?? new Map();
    this.#byName.set(name, targets.has(group) ? targets : targets.set(group, entity));
  }

  #find(target: string, self: Targets, sender: Group | 'player'): Targets {
    if (target === '!self' || target === '!caller') return self;
    if (target === '!activator') return sender === 'waypoint' ? TRAIN : PLAYER_OR_PROP;
    if (target === '!player') return PLAYER;
    if (!target.endsWith('*')) return this.#byName.get(target) ?? new Map();
    if (!this.#byPattern.has(target)) {
      const found: Targets = new Map();
      for (const [name, targets] of this.#byName)
        if (matchesName(target, name)) for (const [group, entity] of targets) found.set(group, entity);
      this.#byPattern.set(target, found);
    }
    return this.#byPattern.get(target)!;
  }

  #translate(output: Output, self: Targets, sender: Group | 'player', isNested = false): Connection[] {
    const to = output.target === 'player' && !this.#byName.has('player') ? '!player' : output.target;
    const targets = this.#find(to, self, sender);
    const nested = isNested ? undefined : nestedOutput(output);
    const route = {
      to,
      delay: clamp(output.delay, 0, 1e6),
      times: output.times >= 1 ? Math.floor(output.times) : undefined,
    };
    const connections = new Map<string, Connection>();
    for (const [group, entity] of targets) {
      const only = group === 'player' ? group : typeOf(group);
      const name = nested && translateOutputName(group, nested.name);
      if (nested && name) {
        for (const inner of this.#translate(nested, new Map([[group, entity]]), group, true)) {
          const value = { ...inner, output: name } as Wire;
          connections.set(`${only} ${inner.only}`, { ...route, only, input: 'connect', value });
        }
      } else if (!nested) {
        const sent = translateInput(group, output, entity);
        // Any activator can be killed but a player, whether or not it is an entity.
        if (sent) connections.set(only, { ...route, only: sent.input === 'remove' ? undefined : only, ...sent });
        else if (entity) this.#onUnknown(`${entity.classname}.${output.input}`);
      }
    }
    return [...connections.values()];
  }
}

export function connect(on: Connections, output: string, ...added: Connection[]): Connections {
  on[output] ??= [];
  on[output].push(...added.slice(0, MOST_CONNECTIONS - on[output].length));
  return on;
}
