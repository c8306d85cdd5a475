// What fixed geometry cannot be: grass that grows around the eye and sways. Only pages run this, so it need not be
// deterministic. It takes only types from 'propyard/three', so a server can bundle it with the game.
import { createMesh, type Mesh } from 'propyard';
import type { LayerViewKind } from 'propyard/three';
import { chance, type HeightField } from './height-field.ts';

/** In metres. Tufts shrink to nothing towards it. */
const REACH = 22;
const BLADES = 9;

function tuftOf(tip: number[]): Mesh {
  const [positions, colors]: number[][] = [[], []];
  for (let blade = 0; blade < BLADES; blade++) {
    const [x, z] = [Math.cos(blade * 2.4), Math.sin(blade * 2.4)];
    const [out, tall] = [0.04 + 0.025 * blade, 0.45 - 0.025 * blade];
    const foot = (side: number) => [x * out + z * side, -0.08, z * out - x * side];
    const corners = [foot(-0.03), foot(0.03), [x * out * 1.9, tall, z * out * 1.9]];
    positions.push(...corners.flat(), ...corners.reverse().flat());
    colors.push(0.08, 0.17, 0.03, 0.08, 0.17, 0.03, ...tip, ...tip, 0.08, 0.17, 0.03, 0.08, 0.17, 0.03);
  }
  // Lit as the ground is.
  return createMesh({ positions, colors, normals: positions.map((_, n) => (n % 3 === 1 ? 1 : 0)) });
}

export const grassView: LayerViewKind = {
  create({ placed: { layer, offset }, createModel }) {
    const { size, heightAt } = layer as HeightField;
    const [green, golden] = [createModel([tuftOf([0.25, 0.42, 0.07])]), createModel([tuftOf([0.7, 0.55, 0.12])])];
    const eye = { x: 0, z: 0 };
    return {
      follow({ x, z }) {
        eye.x = x - offset.x;
        eye.z = z - offset.z;
      },
      update(_camera, _player, time) {
        for (let row = Math.ceil(eye.z - REACH); row < eye.z + REACH; row++) {
          for (let column = Math.ceil(eye.x - REACH); column < eye.x + REACH; column++) {
            const [x, z, luck] = [
              column + chance(column, row, 1),
              row + chance(column, row, 2),
              chance(column, row, 3),
            ];
            const scale = (0.6 + luck) * Math.min(1, (REACH - Math.hypot(x - eye.x, z - eye.z)) / 6);
            if (scale <= 0 || Math.max(Math.abs(x), Math.abs(z)) > size / 2 - 7) continue;
            const lean = 0.07 * Math.sin(1.8 * time + 0.4 * x + 0.2 * z);
            const rotation = { x: 0, y: 0, z: Math.sin(lean), w: Math.cos(lean) };
            (luck > 0.88 ? golden : green)({ position: { x, y: heightAt(x, z), z }, rotation, scale });
          }
        }
      },
    };
  },
};
