import { boxOf } from '../bounds.ts';
import { AXES, childrenOf, type NodeOf, rangeOf, type ShapeNode } from '../tree.ts';

/** Those whose field never falls on the way out from the middle along an axis. */
const CONVEX = ['sphere', 'box', 'roundBox', 'ellipsoid', 'cylinder', 'capsule', 'octahedron', 'cone', 'pyramid'];

/** Whether the field is certainly the same on both sides of the origin. */
function isEven(node: ShapeNode, axis: number): boolean {
  switch (node.kind) {
    case 'cone':
    case 'pyramid':
      return axis !== 1;
    case 'prism':
      return axis !== 2 || node.sides % 2 === 0;
    case 'mirror':
      return node.axis === AXES[axis] || isEven(node.of, axis);
    case 'translate':
      return node.by[axis] === 0 && isEven(node.of, axis);
    case 'rotate':
      return node.angles.every((angle, about) => about === axis || angle === 0) && isEven(node.of, axis);
    case 'line':
    case 'plane':
    case 'twist':
    case 'bend':
    case 'noise':
    case 'texture':
      return false;
    default:
      return childrenOf(node).every((child) => isEven(child, axis));
  }
}

function isConvex(node: ShapeNode): boolean {
  return node.kind === 'color' || node.kind === 'round' || node.kind === 'scale'
    ? isConvex(node.of)
    : CONVEX.includes(node.kind);
}

/** Whether the nearest copy alone will do. If not, the field would jump between copies, and no slope would hold. */
export function canFold(node: NodeOf<'repeat'>, axis: number): boolean {
  if (!isEven(node.of, axis)) return false;
  return isConvex(node.of) || boxOf(node.of, 0)[axis][1] <= rangeOf(node.spacing[axis])[0] / 2;
}
