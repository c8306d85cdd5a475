import { signal } from '@preact/signals';
import { DEGREE } from '../core/math.ts';
import { SOURCE_UNIT } from '../core/units.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Game } from './game.ts';

const LOGGED_EVENTS = 8;
/** Figures that change every frame cannot be read. */
const REFRESH_SECONDS = 0.25;

function describeEvent({ type, ...details }: SimulationEvent): string {
  const words = Object.entries(details).flatMap(([key, value]) => {
    if (typeof value === 'string') return value;
    return typeof value === 'number' && key !== 'player' ? `${key} ${Number(value.toFixed(1))}` : [];
  });
  return [type, ...words].join(' ');
}

/** What the debug HUD shows. */
export class DebugFigures {
  readonly shown = signal<{ rows: [string, string][]; events: string[] } | undefined>(undefined);
  readonly #events: { tick: number; event: SimulationEvent }[] = [];
  #frames = 0;
  #seconds = 0;
  #worst = 0;

  logEvents({ simulation: { events, state } }: Game): void {
    for (const event of events.slice(-LOGGED_EVENTS)) {
      if (event.type !== 'footstep' && event.type !== 'turn') this.#events.push({ tick: state.tick, event });
    }
    this.#events.splice(0, this.#events.length - LOGGED_EVENTS);
  }

  clear(): void {
    this.#events.length = 0;
  }

  countFrame(game: Game, seconds: number): void {
    this.#frames++;
    this.#seconds += seconds;
    this.#worst = Math.max(this.#worst, seconds);
    if (this.#seconds >= REFRESH_SECONDS) this.refresh(game);
  }

  refresh({ me, view: { stats }, simulation: { state } }: Game): void {
    const { position, velocity } = me;
    const speed = Math.hypot(velocity.x, velocity.z);
    const milliseconds = (seconds: number) => `${(seconds * 1000).toFixed(1)} ms`;
    const frame = `${milliseconds(this.#seconds / this.#frames)}, worst ${milliseconds(this.#worst)}`;
    this.shown.value = {
      rows: [
        ['frame', this.#seconds > 0 ? frame : '–'],
        ['position', [position.x, position.y, position.z].map((metres) => metres.toFixed(2)).join(' ')],
        ['view', [me.yaw, me.pitch].map((radians) => `${(radians / DEGREE).toFixed(1)}°`).join(' ')],
        ['speed', `${speed.toFixed(2)} m/s, ${Math.round(speed / SOURCE_UNIT)} u/s, ${me.mode}`],
        ['draw calls', `${stats.drawCalls}, ${stats.triangles} triangles`],
        ['quality', `${stats.quality}, ${(stats.textureBytes / 2 ** 20).toFixed(0)} MB of textures`],
        ['tick', `${state.tick}, ${state.props.length} props`],
      ],
      events: this.#events.map(({ tick, event }) => `${tick} ${describeEvent(event)}`),
    };
    this.#frames = this.#seconds = this.#worst = 0;
  }
}
