import { createAudio } from '../../src/audio/index.ts';

const RATE = 44_100;

function fakeSimulation({ feet = [0, 0, 0], waterLevel = 0 } = {}) {
  const [x, y, z] = feet;
  const player = { id: 1, position: { x, y, z }, eyeHeight: 1.6, waterLevel, grip: null };
  const state = { players: [player], props: [], thrusters: [], constraints: [], entities: [], tick: 0 };
  return { state, world: { entities: [] }, events: [], prop: (id) => state.props.find((prop) => prop.id === id) };
}

function blow([x, y, z], n = 0, material = 'glass') {
  return { type: 'impact', prop: `p${n}`, position: { x, y, z }, material, speed: 9, mass: 12 };
}

/** Counts the sounds that a context starts. */
function countStarts(run) {
  const { start } = AudioBufferSourceNode.prototype;
  const count = { starts: 0 };
  AudioBufferSourceNode.prototype.start = function (...args) {
    count.starts++;
    start.apply(this, args);
  };
  run();
  AudioBufferSourceNode.prototype.start = start;
  return count.starts;
}

const strength = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** Renders a second of sound. `act` runs half way through, when changes of volume and muffling have settled. */
async function render({ yaw = 0, volume = 1, ...place }, act, prepare = (_sim) => {}) {
  const context = new OfflineAudioContext(2, RATE, RATE);
  const sim = fakeSimulation(place);
  const audio = createAudio(sim, { context });
  const listen = () => audio.listen({ player: 1, yaw, pitch: 0 });
  audio.setVolume(volume);
  listen();
  prepare(sim);
  audio.afterStep();
  listen();
  let starts = 0;
  context.suspend(0.5).then(() => {
    starts = countStarts(() => act(sim, audio));
    return context.resume();
  });
  const buffer = await context.startRendering();
  return { left: buffer.getChannelData(0), right: buffer.getChannelData(1), starts };
}

/** Hears `count` blows at one place, in each of `ticks`. */
export async function hearBlows({ at, count = 1, ticks = 1, suspended = false, ...options }) {
  const { left, right, starts } = await render(options, (sim, audio) => {
    if (suspended) audio.suspend();
    for (let tick = 0; tick < ticks; tick++) {
      sim.events = Array.from({ length: count }, (_, n) => blow(at, tick * count + n));
      audio.afterStep();
    }
  });
  const treble = strength(left.subarray(1).map((sample, n) => sample - left[n]));
  return { treble, left: strength(left), right: strength(right), peak: Math.max(peak(left), peak(right)), starts };
}

/** The loudest sample in each hundredth of a second, of a thruster that cuts out half way. */
export async function hearThruster() {
  const light = (sim) => {
    sim.state.props.push({ id: 'rocket', position: { x: 0, y: 1.6, z: -2 } });
    sim.state.thrusters.push({ id: 't', prop: 'rocket', firing: true });
  };
  const cut = (sim, audio) => {
    sim.state.thrusters[0].firing = false;
    audio.afterStep();
  };
  const { left } = await render({}, cut, light);
  return Array.from({ length: 100 }, (_, n) => peak(left.subarray((n * RATE) / 100, ((n + 1) * RATE) / 100)));
}

/** The strength on each side, in each half of a second, of a world's sound that starts at once. */
export async function hearFile({ bytes, at, loop }) {
  const context = new OfflineAudioContext(2, RATE, RATE);
  const entities = [{ type: 'sound', id: 's', sound: 'a.wav', range: 30, loop }];
  const sim = {
    ...fakeSimulation(),
    world: { entities, tick: 0.01, readSound: async () => Uint8Array.from(bytes) },
    entityPosition: () => ({ x: at, y: 1.6, z: 0 }),
  };
  sim.state.entities.push({ enabled: true, data: { since: 0, volume: 1, pitch: 1 } });
  const audio = createAudio(sim, { context });
  audio.listen({ player: 1, yaw: 0, pitch: 0 });
  audio.afterStep();
  await new Promise((resolve) => setTimeout(resolve));
  audio.afterStep();
  const buffer = await context.startRendering();
  const halves = (samples) => [samples.subarray(0, RATE / 2), samples.subarray(RATE / 2)].map(strength);
  return { left: halves(buffer.getChannelData(0)), right: halves(buffer.getChannelData(1)) };
}

const made = [];
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    made.push(this);
  }
};
const liveSim = fakeSimulation();

/** Plays through the browser's own device. */
export const live = createAudio(liveSim);
export const liveStates = () => made.map(({ state }) => state);
export function liveBlow() {
  liveSim.events = [blow([0, 1, -2], Math.random())];
  live.listen({ player: 1, yaw: 0, pitch: 0 });
  return countStarts(live.afterStep);
}
