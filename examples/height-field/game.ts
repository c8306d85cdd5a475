// propyard play --game examples/height-field/game.ts
// propyard serve --game examples/height-field/game.ts
import { defineGame, registerLayerKind } from 'propyard';
import { heightField } from './height-field.ts';
import { grassView } from './view.ts';

registerLayerKind('height-field', { load: () => heightField, view: () => grassView });

export default defineGame({
  name: 'meadow',
  world: { layers: [{ kind: 'height-field', size: 120, height: 9, seed: 3 }], loadout: ['rifle'] },
  start(game) {
    for (let n = 0; n < 8; n++) game.spawnProp({ model: n % 2 ? 'ball' : 'cube', at: [2 * n - 7, 14, 4] });
    for (const team of ['red', 'blue']) game.addBot({ team, skill: 'easy', weapons: ['pistol'] });
  },
});
