import { BOTH_SIDES } from '../../../assets/kit.ts';
import type { Model } from '../../../assets/model.ts';
import { defineProp } from '../../../assets/props/define.ts';

const DOOR = [1.6, 2.8, 0.14] as const;

const door = defineProp({
  size: DOOR,
  material: 'wood',
  build(kit) {
    for (let n = 0; n < 6; n++)
      kit
        .use('timber', [0.5, 0.5, 0.56], 0.8 + ((n * 7) % 5) * 0.09)
        .box([0.264, 2.8, 0.09], [(n - 2.5) * 0.267, 0, 0]);
    kit.use('metal', 'ink', 2);
    for (const y of [-0.95, 0.1, 0.95]) {
      kit.box([1.58, 0.12, 0.115], [0, y, 0]);
      for (let n = 0; n < 6; n++) kit.box([0.04, 0.04, 0.14], [(n - 2.5) * 0.267, y, 0], { bevel: 0.012 });
    }
    for (const side of BOTH_SIDES)
      kit.use('metal', 'yellow', 0.5).ring(0.085, 0.014, [0.56, -0.25, side * 0.06], { axis: 'z', sides: 12 });
  },
});

/** Pale, to take the colour of its key. */
const gate = defineProp({
  size: DOOR,
  material: 'metal',
  build(kit) {
    kit.use('metal', [0.22, 0.22, 0.22]);
    for (let n = 0; n < 9; n++) kit.box([0.055, 2.8, 0.055], [(n - 4) * 0.192, 0, 0]);
    for (const y of [-1.3, -0.55, 0.55, 1.3]) kit.box([1.6, 0.09, 0.08], [0, y, 0]);
    kit.use('enamel').rounded([0.46, 0.54, 0.12], 0.05, [0, 0, 0]);
    kit
      .use('rubber', [0.005, 0.005, 0.005])
      .disc(0.06, 0.13, [0, 0.06, 0], { axis: 'z' })
      .box([0.05, 0.2, 0.13], [0, -0.05, 0], { bevel: 0 });
  },
});

const key = defineProp({
  size: [0.3, 0.7, 0.08],
  material: 'metal',
  build(kit) {
    kit
      .use('enamel', [1.6, 1.6, 1.6])
      .ring(0.115, 0.034, [0, 0.2, 0], { axis: 'z' })
      .rod([0, 0.09, 0], [0, -0.35, 0], 0.028);
    for (const y of [-0.31, -0.2]) kit.box([0.14, 0.06, 0.04], [0.07, y, 0]);
    kit.use('glow').ball(0.05, [0, 0.2, 0]);
  },
});

const gem = defineProp({
  size: [0.44, 0.44, 0.44],
  material: 'glass',
  build(kit) {
    kit.use('enamel', 'yellow', 1.5).lathe([0, -0.22, 0.22, 0.08, 0.13, 0.2, 0, 0.2], undefined, { sides: 6 });
    kit.use('enamel', 'orange', 1.2).lathe([0.222, 0.065, 0.226, 0.08, 0.214, 0.095], undefined, { sides: 6 });
  },
});

/** What a level's entities look like. */
export const LEVEL_MODELS: Record<string, Model> = {
  'level door': door,
  'level gate': gate,
  'level key': key,
  'level gem': gem,
};
