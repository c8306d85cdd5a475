import { onTestFinished } from 'vitest';
import { createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { drive } from '../support/play.ts';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-40, -1, -40], max: [40, 0, 40] }] };
/** Its top is at 0. */
export const SLAB = { kind: 'sdf', id: 'slab', shape: { box: { size: [14, 6, 14] }, at: [0, -3, 0] } };

export async function play(world, files = {}) {
  const written = typeof world === 'string' ? world : { version: 1, spawn: { at: [0, 0.01, 0] }, ...world };
  const sim = await createSimulation(await openWorld(written, { files: memoryFiles(files) }));
  onTestFinished(() => sim.dispose());
  return drive(sim);
}

export const reload = async ({ sim }, files = {}) => play('game.save', { ...files, 'game.save': await saveGame(sim) });

/** Of the first layer under a point 20 m up. */
export const heightAt = ({ sim }, x, z) =>
  sim.castRay({ from: { x, y: 20, z }, direction: { x: 0, y: -1, z: 0 }, props: false })?.position.y;

export const volumeOf = (blobs) => blobs.reduce((sum, { radius }) => sum + radius ** 3, 0);
