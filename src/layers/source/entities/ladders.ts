import { Contents } from '../../../collision/contents.ts';
import { hullOfPoints } from '../../../collision/shape-hull.ts';
import { type Brush, type BrushSet, packBrushes, type SolidData } from '../../../collision/solid-data.ts';
import { createSolids, type Solids } from '../../../collision/solids.ts';
import { createTrace, resetTrace } from '../../../collision/trace.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import { addScaled, copyVec3, fromTriple } from '../../../core/vec3.ts';
import { type Entity, numberOf, tripleOf } from '../formats/entities.ts';
import { directionOf, type Point, scaled, sum, toPoint } from './keys.ts';

// A `func_useableladder` is the line that a climber's feet follow. It becomes a ladder surface like any other, on the
// side of that line where the wall is.

const SIDES: Point[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];
/** In units: how far a wall is looked for, where the surface lies and how thick it is, and half its width. */
const [REACH, FACE, THICKNESS, HALF_WIDTH] = [64, 15, 4, 16].map((units) => units * SOURCE_UNIT);
/** It reaches this far above the top of the line, in metres, so that a climber clears the ledge. */
const OVERSHOOT = 8 * SOURCE_UNIT;

function findWallSide(solids: Solids, low: Point, high: Point): Point | undefined {
  const trace = createTrace();
  trace.mask = Contents.BlocksPlayers;
  const scores = SIDES.map((side) =>
    [0.2, 0.4, 0.6, 0.8, 0.95].reduce((score, share) => {
      resetTrace(trace);
      addScaled(trace.from, fromTriple(scaled(low, 1 - share)), fromTriple(high), share);
      copyVec3(trace.delta, fromTriple(scaled(side, REACH)));
      solids.trace(trace);
      return score + 1 - trace.fraction;
    }, 0),
  );
  const best = Math.max(...scores);
  return best > 0 ? SIDES[scores.indexOf(best)] : undefined;
}

function ladderBrush(entity: Entity, solids: Solids, material: number): Brush[] {
  const [low, high] = ['point0', 'point1'].map((key) => toPoint(tripleOf(entity, key))).sort((a, b) => a[1] - b[1]);
  const side = findWallSide(solids, low, high) ?? directionOf(entity, 'angles');
  const across: Point = [side[2], 0, -side[0]];
  const corners = [low, sum(high, [0, OVERSHOOT, 0])].flatMap((end) =>
    [FACE, FACE + THICKNESS].flatMap((depth) =>
      [-HALF_WIDTH, HALF_WIDTH].map((width) => sum(end, sum(scaled(side, depth), scaled(across, width)))),
    ),
  );
  const planes = hullOfPoints(corners.flat())?.planes;
  if (!planes) return [];
  const corner = (pick: typeof Math.min) =>
    [0, 1, 2].map((axis) => pick(...corners.map((point) => point[axis]))) as unknown as Point;
  const cuts = Array.from({ length: planes.length / 4 }, (_, n) => [...planes.subarray(n * 4, n * 4 + 4)]);
  return [{ min: corner(Math.min), max: corner(Math.max), cuts: cuts as [], contents: Contents.Ladder, material }];
}

function joinBrushes(a: BrushSet, b: BrushSet): BrushSet {
  const planeCount = a.planeMaterials.length;
  return {
    bounds: Float64Array.from([...a.bounds, ...b.bounds]),
    firstPlane: Uint32Array.from([...a.firstPlane, ...b.firstPlane.subarray(1).map((first) => first + planeCount)]),
    planes: Float64Array.from([...a.planes, ...b.planes]),
    planeMaterials: Uint16Array.from([...a.planeMaterials, ...b.planeMaterials]),
    contents: Uint16Array.from([...a.contents, ...b.contents]),
  };
}

export function addUseableLadders(data: SolidData, entities: readonly Entity[]): SolidData {
  const ladders = entities.filter(
    (entity) => entity.classname === 'func_useableladder' && numberOf(entity, 'startdisabled') === 0,
  );
  if (ladders.length === 0) return data;
  const solids = createSolids(data);
  const added = packBrushes(ladders.flatMap((entity) => ladderBrush(entity, solids, data.materials.length - 1)));
  return { ...data, brushes: joinBrushes(data.brushes, added) };
}
