import { clamp } from '../../core/math.ts';
import { type Behaviour, numberIn, textIn } from './entity.ts';

// These only hold state. Hosts show and play it.

export const marker: Behaviour<'marker', Record<string, never>> = { data: () => ({}) };

export const message: Behaviour<'message', { text: string }> = {
  data: ({ text }) => ({ text }),
  input(stage, { definition, state: { data } }, signal) {
    const player = definition.everyone || typeof signal.activator === 'string' ? 0 : signal.activator;
    if (signal.input === 'settext') data.text = textIn(signal);
    else if (data.text !== '') stage.events.push({ type: 'notice', player, text: data.text });
  },
};

export const light: Behaviour<'light', { pattern: string }> = {
  data: ({ pattern }) => ({ pattern }),
  input(_stage, { state }, signal) {
    state.data.pattern = textIn(signal)
      .toLowerCase()
      .replace(/[^a-z]/g, '');
    state.enabled = true;
  },
};

/** `since` is the tick in which it was last started, or −1 while it is stopped. */
export type SoundData = { since: number; volume: number; pitch: number };

export const sound: Behaviour<'sound', SoundData> = {
  data: ({ volume, pitch }) => ({ since: -1, volume, pitch }),
  start({ state: { tick } }, { definition, state }) {
    if (definition.playing) state.data.since = tick;
  },
  input({ state: { tick } }, { definition, state: { data } }, signal) {
    const { input } = signal;
    if (input === 'setvolume') data.volume = clamp(numberIn(signal), 0, 1);
    else if (input === 'setpitch') data.pitch = clamp(numberIn(signal, 1), 0.01, 4);
    else if (input === 'stop' || (input === 'toggle' && data.since >= 0)) data.since = -1;
    else if (definition.loop !== true || data.since < 0) data.since = tick;
  },
};
