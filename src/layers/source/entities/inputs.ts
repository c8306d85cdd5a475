import { SOURCE_UNIT } from '../../../core/units.ts';
import type { Wire } from '../../../world/entity-wiring.ts';
import { type Entity, numberOf, type Output, parseNumbers, parseOutput } from '../formats/entities.ts';
import type { Group } from './classes.ts';
import { type Point, toPoint } from './keys.ts';

// Source's names for inputs and outputs, in lower case, and ours.

export type Sent = Pick<Wire, 'input' | 'value'>;
/** A bare name takes no parameter. `target` is one of the entities that it goes to, if the map has any. */
type Rule = string | ((parameter: string, target?: Entity) => Sent);
type Rules = Record<string, Rule>;

const numberOfText = (text: string) => parseNumbers(text)[0] ?? 0;
const tripleOfText = (text: string): Point => {
  const [x = 0, y = 0, z = 0] = parseNumbers(text);
  return [x, y, z];
};

/** With no parameter, the output's own value is passed on. */
const number =
  (input: string, factor = 1): Rule =>
  (parameter) => ({ input, value: parameter === '' ? undefined : numberOfText(parameter) * factor });
const text =
  (input: string): Rule =>
  (parameter) => ({ input, value: parameter === '' ? undefined : parameter });
const name =
  (input: string): Rule =>
  (parameter) => ({ input, value: parameter.toLowerCase() });
const fixed =
  (input: string, value: number): Rule =>
  () => ({ input, value });
const point =
  (input: string): Rule =>
  (parameter) => ({ input, value: toPoint(tripleOfText(parameter)) });

const USERS: Rules = { fireuser1: 'user1', fireuser2: 'user2', fireuser3: 'user3', fireuser4: 'user4' };
/** `=key` is that key set by `AddOutput`. */
const COMMON: Rules = { ...USERS, kill: 'remove', killhierarchy: 'remove', '=targetname': name('rename') };
const SWITCH: Rules = { enable: 'enable', disable: 'disable', toggle: 'flip' };
const LOCKS: Rules = { lock: 'lock', unlock: 'unlock' };
const paint: Rule = (parameter) => ({ input: 'paint', value: tripleOfText(parameter) });
const LOOKS: Rules = {
  color: paint,
  '=rendercolor': paint,
  alpha: (parameter) => ({ input: numberOfText(parameter) > 0 ? 'show' : 'hide' }),
  disabledraw: 'hide',
  enabledraw: 'show',
};
const DAMAGE: Rules = {
  ...LOOKS,
  break: 'break',
  shatter: 'break',
  sethealth: number('sethealth'),
  '=health': number('sethealth'),
  addhealth: number('heal'),
  removehealth: number('hurt'),
};
const DRIVE: Rules = {
  ...LOOKS,
  start: 'start',
  resume: 'start',
  stop: 'stop',
  toggle: 'toggle',
  reverse: 'reverse',
  startforward: 'forward',
  startbackward: 'backward',
  setspeed: number('setthrottle'),
};

const INPUTS: Record<Group | 'player', Rules> = {
  door: {
    ...LOOKS,
    ...LOCKS,
    open: 'open',
    openawayfrom: 'open',
    close: 'close',
    toggle: 'toggle',
    use: 'toggle',
    setposition: number('setposition'),
    setspeed: (parameter, door) => ({
      input: 'setspeed',
      value: numberOfText(parameter) * (door?.classname.endsWith('rotating') ? 1 : SOURCE_UNIT),
    }),
  },
  button: { ...LOOKS, ...LOCKS, press: 'press', pressin: 'press', use: 'press', pressout: 'release' },
  rotor: DRIVE,
  train: {
    ...DRIVE,
    setspeeddir: number('setthrottle'),
    setspeeddiraccel: number('setthrottle'),
    setspeedreal: (parameter, train) => ({
      input: 'setthrottle',
      value: numberOfText(parameter) / Math.max(1, (train && numberOf(train, 'startspeed')) || 100),
    }),
  },
  waypoint: {
    enablepath: 'enable',
    disablepath: 'disable',
    togglepath: 'flip',
    enablealternatepath: fixed('setbranch', 1),
    disablealternatepath: fixed('setbranch', 0),
    togglealternatepath: 'switch',
  },
  brush: { ...LOOKS, ...SWITCH },
  conveyor: { ...LOOKS, toggledirection: 'reverse' },
  breakable: DAMAGE,
  ornament: {
    ...DAMAGE,
    enable: 'show',
    turnon: 'show',
    disable: 'hide',
    turnoff: 'hide',
    enablecollision: fixed('setsolid', 1),
    disablecollision: fixed('setsolid', 0),
    setanimation: text('animate'),
    setanimationnoreset: text('animate'),
  },
  body: { ...DAMAGE, enablemotion: 'unfreeze', disablemotion: 'freeze' },
  trigger: {
    ...SWITCH,
    setdamage: number('sethurt'),
    '=damage': number('sethurt'),
    '=target': name('settarget'),
    setremotedestination: name('settarget'),
  },
  marker: {},
  filter: { testactivator: 'test' },
  relay: { ...SWITCH, trigger: 'fire', teleport: 'fire', forcespawn: 'fire', cancelpending: 'cancel' },
  timer: { ...SWITCH, firetimer: 'fire', resettimer: 'restart', refiretime: number('setinterval') },
  counter: {
    ...SWITCH,
    add: number('add'),
    subtract: number('subtract'),
    multiply: number('multiply'),
    divide: number('divide'),
    setvalue: number('set'),
    setvaluenofire: number('setquietly'),
    sethitmax: number('setgoal'),
    sethitmin: number('setfloor'),
    getvalue: 'report',
  },
  choice: { invalue: text('match'), pickrandom: 'pick', pickrandomshuffle: 'shuffle' },
  comparison: {
    setvalue: number('set'),
    setvaluecompare: number('testwith'),
    setvaluetest: number('testwith'),
    setcomparevalue: number('setlimit'),
    compare: 'test',
    test: 'test',
    toggle: 'toggle',
    toggletest: 'toggletest',
  },
  message: { display: 'show', showhudhint: 'show', settext: text('settext'), '=message': text('settext') },
  light: { turnon: 'enable', turnoff: 'disable', toggle: 'flip', setpattern: text('setpattern') },
  sound: {
    playsound: 'play',
    fadein: 'play',
    stopsound: 'stop',
    fadeout: 'stop',
    togglesound: 'toggle',
    volume: number('setvolume', 0.1),
    pitch: number('setpitch', 0.01),
  },
  player: {
    ...USERS,
    sethealth: number('sethealth'),
    '=health': number('sethealth'),
    '=targetname': name('rename'),
    '=classname': name('setkind'),
    // In the games, a gravity of 0 means the usual one.
    '=gravity': (parameter) => ({ input: 'setgravity', value: numberOfText(parameter) || 1 }),
    '=basevelocity': point('boost'),
    '=origin': point('teleport'),
  },
};

const DAMAGE_OUTPUTS = { onbreak: 'broken', onhealthchanged: 'damaged', ontakedamage: 'damaged', ondamaged: 'damaged' };

const OUTPUTS: Partial<Record<Group | 'player', Record<string, string>>> = {
  door: {
    onopen: 'opening',
    onclose: 'closing',
    onfullyopen: 'opened',
    onfullyclosed: 'closed',
    onblockedopening: 'blocked',
    onblockedclosing: 'blocked',
    onlockeduse: 'refused',
  },
  button: { onpressed: 'pressed', ondamaged: 'pressed', onin: 'in', onout: 'out', onuselocked: 'refused' },
  train: { onstart: 'started' },
  waypoint: { onpass: 'passed' },
  breakable: DAMAGE_OUTPUTS,
  ornament: DAMAGE_OUTPUTS,
  body: { ...DAMAGE_OUTPUTS, onplayeruse: 'used' },
  trigger: {
    onstarttouch: 'enter',
    onendtouch: 'leave',
    onstarttouchall: 'occupied',
    onendtouchall: 'empty',
    ontrigger: 'touch',
    onhurt: 'touch',
    onhurtplayer: 'touch',
  },
  filter: { onpass: 'passed', onfail: 'failed' },
  relay: {
    ontrigger: 'fired',
    onentityspawned: 'fired',
    onspawn: 'started',
    onmapspawn: 'started',
    onnewgame: 'started',
    onmultinewmap: 'started',
    onmultinewround: 'started',
  },
  timer: { ontimer: 'fired' },
  counter: { onhitmax: 'reached', onhitmin: 'emptied', outvalue: 'changed', ongetvalue: 'reported' },
  choice: { ondefault: 'other' },
  // A branch is a comparison with 0.
  comparison: {
    onlessthan: 'less',
    onequalto: 'equal',
    onnotequalto: 'unequal',
    ongreaterthan: 'greater',
    ontrue: 'unequal',
    onfalse: 'equal',
  },
};

const own = <Value>(table: Record<string, Value> | undefined, key: string) =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

export function translateOutputName(group: Group | 'player', name: string): string | undefined {
  if (/^onuser[1-4]$/.test(name)) return name.slice(2);
  if (group === 'choice' && /^oncase(0[1-9]|1[0-6])$/.test(name)) return `case${Number(name.slice(6))}`;
  return own(OUTPUTS[group], name);
}

function splitAddOutput(parameter: string): [key: string, value: string] {
  const [, key = '', value = ''] = /^(\S+)\s*(.*)$/s.exec(parameter) ?? [];
  return [key.toLowerCase(), value];
}

/** The connection that an `AddOutput` makes, if it makes one. */
export function nestedOutput({ input, parameter }: Output): Output | undefined {
  if (input !== 'addoutput') return undefined;
  const [key, value] = splitAddOutput(parameter);
  return parseOutput(key, value.replace(/:/g, ','));
}

export function translateInput(group: Group | 'player', output: Output, target?: Entity): Sent | undefined {
  const [key, value] = output.input === 'addoutput' ? splitAddOutput(output.parameter) : [];
  const input = key === undefined ? output.input : `=${key}`;
  const rule = own(INPUTS[group], input) ?? (group === 'player' ? undefined : own(COMMON, input));
  return typeof rule === 'string' ? { input: rule } : rule?.(value ?? output.parameter, target);
}

export function changesBrush(input: string): boolean {
  return input === 'addoutput' || Boolean(own(INPUTS.brush, input) ?? own(COMMON, input));
}
