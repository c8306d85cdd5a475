import { DEVICE_KEYS } from '../command.ts';
import type { ToolgunState } from '../state.ts';

export interface ToolSetting {
  label: string;
  /** A number, one of `choices`, or a colour as `#rrggbb`. */
  default: number | string;
  min?: number;
  max?: number;
  choices?: readonly string[];
}

export interface ToolMode {
  label: string;
  /** What each button does, in words for the player. */
  fire: string;
  altfire?: string;
  settings: Readonly<Record<string, ToolSetting>>;
}

export const TOOLGUN_MODES = {
  weld: { label: 'Weld', fire: 'Pick a prop, then what to weld it to', settings: {} },
  rope: {
    label: 'Rope',
    fire: 'Pick one end, then the other',
    settings: { slack: { label: 'Slack (m)', default: 0.2, min: 0, max: 20 } },
  },
  hinge: {
    label: 'Hinge',
    fire: 'Pick the side of a wheel, then where it goes',
    settings: {
      motor: { label: 'Motor', default: 'on', choices: ['on', 'off'] },
      speed: { label: 'Motor speed (turns/s)', default: 3.5, min: 0.1, max: 7 },
      torque: { label: 'Motor torque (N·m)', default: 120, min: 1, max: 2000 },
    },
  },
  thruster: {
    label: 'Thruster',
    fire: 'Fit a thruster to a prop',
    settings: {
      force: { label: 'Force (N)', default: 400, min: 1, max: 20_000 },
      key: { label: 'Key', default: 'driveForward', choices: DEVICE_KEYS },
    },
  },
  color: {
    label: 'Colour',
    fire: 'Paint a prop',
    altfire: 'Clean it',
    settings: { color: { label: 'Colour', default: '#e8553b' } },
  },
  duplicate: { label: 'Duplicate', fire: 'Paste', altfire: 'Copy a whole contraption', settings: {} },
  remove: { label: 'Remove', fire: 'Remove a prop', altfire: 'Remove its whole contraption', settings: {} },
} satisfies Record<string, ToolMode> as Readonly<Record<string, ToolMode>>;

/** Every mode's settings. No two modes share a name. */
export const TOOLGUN_SETTINGS: Readonly<Record<string, ToolSetting>> = Object.fromEntries(
  Object.values(TOOLGUN_MODES).flatMap(({ settings }) => Object.entries(settings)),
);

export function createToolgunState(): ToolgunState {
  const settings = Object.entries(TOOLGUN_SETTINGS).map(([name, setting]) => [name, setting.default]);
  return { mode: 'weld', pick: null, settings: Object.fromEntries(settings), clipboard: null };
}
