import { computed, type Signal, signal } from '@preact/signals';
import {
  QUALITIES,
  type Quality,
  VIEW_DISTANCE,
  type ViewSettings,
  type ViewSwitchName,
} from '../render/view-settings.ts';
import { FOV } from '../server/page-settings.ts';
import { parseBindings } from './input/bindings.ts';
import { recall, remember } from './storage.ts';

export const SENSITIVITY = { default: 3, min: 0.01, max: 100 } as const;
export const VOLUME = { default: 0.8, min: 0, max: 1 } as const;
export const CAMERAS = ['first', 'chase'] as const;
export const WATERS = ['waves', 'classic'] as const;

const within = (range: { default: number; min: number; max: number }) => (stored: unknown) =>
  typeof stored === 'number' && stored >= range.min && stored <= range.max ? stored : range.default;

/** The player's choices. Each saved one has a key of its own, so two tabs do not undo each other's changes. */
export class Settings {
  #remembers = true;

  readonly bindings = this.#saved('bindings', parseBindings);
  readonly sensitivity = this.#saved('sensitivity', within(SENSITIVITY));
  readonly fov = this.#saved('fov', within(FOV));
  readonly volume = this.#saved('volume', within(VOLUME));
  readonly musicVolume = this.#saved('musicVolume', within(VOLUME));
  readonly quality = this.#saved<Quality>('quality', (stored) => QUALITIES.find((name) => name === stored) ?? 'auto');
  readonly viewDistance = this.#saved('viewDistance', within(VIEW_DISTANCE));
  readonly water = this.#saved('water', (stored) => WATERS.find((name) => name === stored) ?? 'waves');
  readonly hints = this.#saved('hints', (stored) => stored !== false);

  // These last until the page is reloaded.
  readonly camera = signal<(typeof CAMERAS)[number]>('first');
  readonly debug = signal(false);
  readonly netGraph = signal(false);
  readonly switches = signal<Partial<Record<ViewSwitchName, boolean>>>({ waves: this.water.value === 'waves' });

  readonly view = computed<Partial<ViewSettings>>(() => ({
    ...this.switches.value,
    quality: this.quality.value,
    viewDistance: this.viewDistance.value,
  }));

  /** Whatever the console's `r_waves` said before, this now holds. */
  chooseWater(water: (typeof WATERS)[number]): void {
    this.water.value = water;
    this.switches.value = { ...this.switches.value, waves: water === 'waves' };
  }

  /** The sensitivity for sticks and fingers: 1 by default. */
  get lookScale(): number {
    return this.sensitivity.value / SENSITIVITY.default;
  }

  /** For changes that a flag or a script asks for, which must not replace the player's own. */
  withoutSaving<Result>(change: () => Result): Result {
    this.#remembers = false;
    try {
      return change();
    } finally {
      this.#remembers = true;
    }
  }

  #saved<Value>(key: string, parse: (stored: unknown) => Value): Signal<Value> {
    const setting = signal(parse(recall(key)));
    this.withoutSaving(() => setting.subscribe((value) => this.#remembers && remember(key, value)));
    return setting;
  }
}
