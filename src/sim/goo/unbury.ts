import { Contents } from '../../collision/contents.ts';
import { subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { teleport } from '../players.ts';
import type { Stage } from '../stage.ts';

/** Metres. */
const RUNG = 0.1;
const HIGHEST = 100;

const _point = vec3();

/** How far a point must rise to be out of all clay. */
function depthOf({ world }: Stage, point: Readonly<Vec3>, lift: number): number {
  const isBuried = (rise: number) =>
    world.layers.some(({ layer, offset }) => {
      subtract(_point, point, offset).y += lift + rise;
      return layer.clay && layer.contentsAt(_point, Contents.Solid) !== 0;
    });
  let rise = 0;
  while (rise < HIGHEST && isBuried(rise)) rise += RUNG;
  return rise;
}

/** Lifts out whatever new clay has closed over: under its triangles, a thing would fall out of the world. */
export function unbury(stage: Stage): void {
  const { players, props, goo } = stage.state;
  for (const player of players) {
    const { x, y, z } = player.position;
    const rise = player.mode === 'walk' ? depthOf(stage, player.position, 3 * RUNG) : 0;
    if (rise > 0) teleport(stage, player, vec3(x, y + rise + 4 * RUNG, z));
  }
  for (const prop of props) {
    const rise = prop.role === 'prop' && !prop.frozen ? depthOf(stage, prop.position, 0) : 0;
    if (rise === 0) continue;
    prop.position.y += rise + Math.max(prop.size.x, prop.size.y, prop.size.z) / 2;
    stage.region.followState(prop.id, true);
    stage.events.push({ type: 'move', prop: prop.id });
  }
  for (const slime of goo.slimes) {
    const rise = depthOf(stage, slime.position, 0);
    if (rise > 0) slime.position.y += rise + slime.radius;
    slime.grounded = false;
  }
}
