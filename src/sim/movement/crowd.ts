import { createTouch, offerTouch, TOUCHING } from '../../collision/touch.ts';
import { touchPlanes } from '../../collision/touch-planes.ts';
import type { Trace } from '../../collision/trace.ts';
import type { MovementSettings } from '../../world/movement-settings.ts';
import type { MoveState } from '../state.ts';

type Body = Readonly<MoveState & { health: number }>;

/** More than a step, a crouch or a tick's speeding up can add to a move, in metres. */
const MARGIN = 1.5;

const _touch = createTouch();
const _planes = Float64Array.of(1, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 0);

const isSolid = ({ health, mode }: Body) => health > 0 && mode !== 'noclip' && mode !== 'seated';

/** The other players that one move may run into, as boxes. */
export class Crowd {
  readonly #space: { readonly settings: Readonly<MovementSettings>; readonly tick: number };
  readonly #near: Body[] = [];
  #count = 0;

  constructor(space: { readonly settings: Readonly<MovementSettings>; readonly tick: number }) {
    this.#space = space;
  }

  /** Anyone whom the mover already overlaps is left out, so that two who spawn in one place can part. */
  gather(mover: Body, players: readonly Body[]): void {
    const { settings, tick } = this.#space;
    const { position, velocity } = mover;
    const width = settings.hullWidth - TOUCHING;
    const reach = width + MARGIN + (Math.abs(velocity.x) + Math.abs(velocity.z)) * tick;
    this.#count = 0;
    if (!isSolid(mover)) return;
    for (let i = 0; i < players.length; i++) {
      const other = players[i];
      const apart = Math.max(Math.abs(other.position.x - position.x), Math.abs(other.position.z - position.z));
      if (apart > reach || other === mover || !isSolid(other)) continue;
      const rise = other.position.y - position.y;
      const height = (rise > 0 ? mover : other).crouched ? settings.crouchHeight : settings.standHeight;
      if (apart >= width || Math.abs(rise) >= height - TOUCHING) this.#near[this.#count++] = other;
    }
  }

  clear(): void {
    this.#count = 0;
  }

  trace(trace: Trace): void {
    for (let i = 0; i < this.#count; i++) {
      const { hullWidth, crouchHeight, standHeight } = this.#space.settings;
      const { position, crouched } = this.#near[i];
      _planes[3] = hullWidth / 2 + position.x;
      _planes[7] = hullWidth / 2 - position.x;
      _planes[11] = position.y + (crouched ? crouchHeight : standHeight);
      _planes[15] = -position.y;
      _planes[19] = hullWidth / 2 + position.z;
      _planes[23] = hullWidth / 2 - position.z;
      if (touchPlanes(_touch, trace, _planes, 6, trace.extent) && offerTouch(trace, _touch)) trace.material = 'plastic';
    }
  }
}
