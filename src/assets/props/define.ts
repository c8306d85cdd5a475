import { fromTriple, type Triple } from '../../core/vec3.ts';
import { around, Kit, ORIGIN } from '../kit.ts';
import type { Listing, Model, ModelShape } from '../model.ts';

export interface PropDesign extends Pick<Model, 'material' | 'listing' | 'body' | 'seat'> {
  size: Triple;
  /** Without these, it collides as its bounding box. */
  shapes?: readonly ModelShape[];
  build(kit: Kit): void;
}

export function defineProp({ size, shapes = [box(size)], build, ...rest }: PropDesign): Model {
  const meshes = () => {
    const kit = new Kit();
    build(kit);
    return kit.meshes();
  };
  return { size: fromTriple(size), shapes, meshes, ...rest };
}

export function box([x, y, z]: Triple, at = ORIGIN): ModelShape {
  return { type: 'box', center: fromTriple(at), half: fromTriple([x / 2, y / 2, z / 2]) };
}

export function sphere(radius: number, at = ORIGIN): ModelShape {
  return { type: 'sphere', center: fromTriple(at), radius };
}

export function cylinder(radius: number, height: number, at = ORIGIN): ModelShape {
  return { type: 'cylinder', center: fromTriple(at), radius, halfHeight: height / 2 };
}

export function hull(points: readonly Triple[]): ModelShape {
  return { type: 'hull', points: Float64Array.from(points.flat()) };
}

/** The hull of an outline spun about Y: a radius, a height, a radius, and so on. */
export function spunHull(outline: readonly number[], sides = 12): ModelShape {
  const rings = Array.from({ length: outline.length / 2 }, (_, n) => {
    const [radius, height] = outline.slice(2 * n);
    return around(radius > 0 ? sides : 1).map(({ x, y }): Triple => [x * radius, height, y * radius]);
  });
  return hull(rings.flat());
}

/** The hull of a side view, as depths and heights, drawn out to this width. */
export function sideHull(outline: readonly (readonly [z: number, y: number])[], width: number): ModelShape {
  return hull(
    outline.flatMap(([z, y]): Triple[] => [
      [-width / 2, y, z],
      [width / 2, y, z],
    ]),
  );
}

/** Gives listings of one category. `tags` are words with spaces between them. */
export function listedUnder(category: string): (label: string, tags: string) => Listing {
  return (label, tags) => ({ label, category, tags: tags.split(' ') });
}
