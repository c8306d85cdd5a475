import { atan2 } from '../../core/math.ts';
import type { Triple } from '../../core/vec3.ts';
import type { Kit } from '../kit.ts';
import type { Model } from '../model.ts';
import { defineProp } from './define.ts';

/** Strokes through points of a grid 2 wide and 4 high. Each point is two digits, across and up. */
// biome-ignore format: a table
const GLYPHS: Record<string, string> = {
  0: '0020240400', 1: '031410 0020', 2: '042422020020', 3: '04242000 0222', 4: '040222 2420', 5: '240402222000',
  6: '240400202202', A: '0003142320 0222', B: '000414231202 12211000', C: '24040020', D: '00041423211000',
  E: '24040020 0212', G: '240400202212', I: '0424 1410 0020', K: '0400 240220', L: '040020', M: '0004122420',
  N: '00042024', O: '0020240400', P: '0004242202', R: '0004242202 1220', S: '240402222000', T: '0424 1410',
  W: '0400122024', Y: '041224 1210', '/': '0024',
  7: '042410', 8: '0020240400 0222', 9: '002024040222', F: '240400 0212', H: '0400 2420 0222', J: '24200001',
  Q: '0020240400 1120', U: '04002024', V: '041024', X: '0024 0420', Z: '04240020', '-': '0222',
};

/** Metres between grid points, and grid steps from one letter or line to the next. */
const [STEP, ADVANCE, LEADING] = [0.06, 3.5, 6];

function letter(kit: Kit, glyph: string, left: number, bottom: number): void {
  for (const stroke of GLYPHS[glyph]?.split(' ') ?? []) {
    const digits = [...stroke].map(Number);
    for (let n = 0; n + 3 < digits.length; n += 2) {
      const [x0, y0, x1, y1] = digits.slice(n);
      const [across, up] = [x1 - x0, y1 - y0];
      const length = Math.sqrt(across * across + up * up) + (across && up ? 0.3 : 0.7);
      const middle: Triple = [(left + (x0 + x1) / 2) * STEP, (bottom + (y0 + y1) / 2) * STEP, 0.02];
      kit.box([length * STEP, 0.7 * STEP, 0.02], middle, { turn: [0, 0, atan2(up, across)], bevel: 0 });
    }
  }
}

/** White letters on a dark plate that faces +Z. */
function sign(lines: readonly string[]): Model {
  const widthOf = (line: string) => line.length * ADVANCE - (ADVANCE - 2);
  const height = lines.length * LEADING - (LEADING - 4);
  const size: Triple = [(Math.max(...lines.map(widthOf)) + 4) * STEP, (height + 3.4) * STEP, 0.06];
  return defineProp({
    size,
    material: 'metal',
    build(kit) {
      kit.use('enamel', 'ink').box([size[0], size[1], 0.04], [0, 0, -0.01]);
      for (const [row, line] of lines.entries()) {
        kit.use('enamel', row === 0 ? 'white' : 'yellow', 1.15);
        for (const [column, glyph] of [...line].entries())
          letter(kit, glyph, column * ADVANCE - widthOf(line) / 2, height / 2 - 4 - row * LEADING);
      }
    },
  });
}

/** The model that a name such as `sign exit|25 m` asks for. */
export function signModel(name: string): Model | undefined {
  const text = /^sign ([a-z\d/| -]{1,100})$/i.exec(name)?.[1];
  return text ? sign(text.toUpperCase().split('|')) : undefined;
}
