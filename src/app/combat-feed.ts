import { signal } from '@preact/signals';
import { wrapAngle } from '../core/math.ts';
import { findWeapon } from '../sim/weapons/armory.ts';
import { nickOf } from '../sim/weapons/identity.ts';
import type { Game } from './game.ts';

const MOST_KILLS = 5;

export interface Fighter {
  name: string;
  team: string;
  isMe: boolean;
}

export interface Kill {
  id: number;
  killer?: Fighter;
  victim: Fighter;
  /** A weapon's label, another word for the cause, or empty. */
  cause: string;
  isHeadshot: boolean;
}

/** In words, to the one who died. */
export function describeDeath({ killer, cause, isHeadshot }: Kill): string {
  const how = [cause.toLowerCase(), isHeadshot && 'headshot'].filter(Boolean).join(', ');
  return `${killer ? `${killer.name} killed you` : 'You died'}${how && `: ${how}`}`;
}

/** What the HUD shows for a moment about a fight. Each `id` is new, to start an animation afresh. */
export class CombatFeed {
  readonly kills = signal<readonly Kill[]>([]);
  /** The last of the player's own hits. */
  readonly hit = signal<{ id: number; kind: 'body' | 'head' | 'kill' } | undefined>(undefined);
  /** Where the last wound came from: radians clockwise from straight ahead. */
  readonly threat = signal<{ id: number; angle: number } | undefined>(undefined);
  /** The player's own last death. */
  readonly death = signal<Kill | undefined>(undefined);
  #nextId = 0;

  hear({ simulation, me }: Game): void {
    const { players } = simulation.state;
    const find = (id: number) => players.find((player) => player.id === id);
    const fighter = (id: number): Fighter => ({
      name: nickOf(find(id) ?? { id, nick: '' }),
      team: find(id)?.team ?? '',
      isMe: id === me.id,
    });
    for (const event of simulation.events) {
      const id = this.#nextId++;
      if (event.type === 'strike' && event.player === me.id && event.slime) this.hit.value = { id, kind: 'body' };
      if (event.type !== 'damage' && event.type !== 'death') continue;
      const { type, player, attacker, weapon, zone } = event;
      const isSelf = attacker === 0 || attacker === player;
      if (attacker === me.id && !isSelf)
        this.hit.value = { id, kind: type === 'death' ? 'kill' : zone === 'head' ? 'head' : 'body' };
      const from = player === me.id && !isSelf && find(attacker)?.position;
      if (from) {
        const bearing = Math.atan2(me.position.x - from.x, me.position.z - from.z);
        this.threat.value = { id, angle: wrapAngle(me.yaw - bearing) };
      }
      if (type !== 'death') continue;
      const cause = findWeapon(simulation, weapon)?.label ?? weapon;
      const killer = isSelf ? undefined : fighter(attacker);
      const kill = { id, killer, victim: fighter(player), cause, isHeadshot: zone === 'head' };
      if (player === me.id) this.death.value = kill;
      // A player alone has the banner to tell them.
      if (players.length > 1) this.kills.value = [...this.kills.value, kill].slice(-MOST_KILLS);
    }
  }

  forget(id: number): void {
    this.kills.value = this.kills.value.filter((kill) => kill.id !== id);
  }

  clear(): void {
    this.kills.value = [];
    this.hit.value = this.threat.value = this.death.value = undefined;
  }
}
