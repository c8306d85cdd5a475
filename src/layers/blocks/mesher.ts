import { FINISHES } from '../../assets/built-in-materials.ts';
import { MeshBuilder } from '../../assets/mesh-builder.ts';
import { PALETTE } from '../../assets/palette.ts';
import type { Material, Mesh } from '../../assets/surface.ts';
import { type Rgb, rgbFromHex } from '../../core/color.ts';
import type { Block } from './blocks.ts';
import {
  type Budget,
  type Cell,
  clipOutline,
  type Neighbour,
  outlinesOf,
  type Point,
  splitFace,
  TOUCH,
} from './cells.ts';
import { dot3, type Face, facesOf, highestAlong, lowestAlong, outlineOn, pointOn } from './faces.ts';
import { addLadder } from './ladder.ts';
import { buildBlockTree, findNear } from './neighbours.ts';
import { OCCLUSION_REACH, openness, raysFrom } from './occlusion.ts';

const WHITE: Rgb = [1, 1, 1];
/** In tests of one neighbour against one cell. Blocks past the budget are drawn whole and unshaded. */
const BUDGET = { base: 3_000_000, perBlock: 600 };
/** A block that stands out less than this casts no shade worth the vertices, in metres. */
const LEAST_RELIEF = 0.11;

function isOpaque({ material }: Block): boolean {
  return material !== 'glass' && material !== 'water';
}

/** Says what each nearby block does to a face. Of two flush faces, that of the later block is drawn. */
function neighboursOf(face: Face, blocks: readonly Block[], own: number, near: readonly number[]): Neighbour[] {
  const { material, slope } = blocks[own];
  const isSlope = slope !== undefined && Math.abs(face.normal[1]) % 1 !== 0;
  const neighbours: Neighbour[] = [];
  for (const index of near) {
    const block = blocks[index];
    const front = highestAlong(block, face.normal) - face.depth;
    const back = lowestAlong(block, face.normal) - face.depth;
    if (index === own || front < -TOUCH || back > OCCLUSION_REACH) continue;
    const fills = !isSlope && !block.slope && (isOpaque(block) || block.material === material);
    const wins = front > TOUCH || index > own || (isOpaque(block) && !isOpaque(blocks[own]));
    const hides = fills && back <= TOUCH && wins;
    const shades = front > LEAST_RELIEF && isOpaque(block) && isOpaque(blocks[own]);
    if (!hides && !shades) continue;
    const { u0, u1, v0, v1 } = outlineOn(block, face);
    neighbours.push({ u0, u1, v0, v1, block, hides, shades });
  }
  return neighbours;
}

function addFace(builder: MeshBuilder, block: Block, face: Face, cells: readonly Cell[], repeat: number): void {
  const { slope } = block;
  const rays = raysFrom(face);
  const vertices = new Map<number, Map<number, number>>();
  outlinesOf(cells).forEach((whole, n) => {
    const outline = slope ? clipOutline(whole, ([u, v]) => dot3(slope, pointOn(face, u, v)) - slope[3]) : whole;
    if (outline.length < 3) return;
    const shading = cells[n].neighbours.filter(({ shades }) => shades).map((near) => near.block);
    const vertexAt = ([u, v]: Point): number => {
      const column = vertices.get(u) ?? new Map<number, number>();
      if (!column.has(v)) {
        const point = pointOn(face, u, v);
        column.set(v, builder.vertex(point, face.normal, u / repeat, -v / repeat, openness(point, rays, shading)));
        vertices.set(u, column);
      }
      return column.get(v)!;
    };
    const ring = outline.map(vertexAt);
    if (outline.length === 3 || (whole.length === 4 && outline.length === 4)) {
      builder.fan(ring);
    } else {
      const mean = (axis: number) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length;
      builder.fan([vertexAt([mean(0), mean(1)]), ...ring, ring[0]]);
    }
  });
}

function plainMaterial({ material, color }: Block): Material {
  if (material === 'water') return { name: material, shading: 'water', color: color ?? rgbFromHex(PALETTE.water) };
  return { name: material, shading: 'lit', color: WHITE, roughness: 0.5 };
}

/** One mesh for each material, without textures. Colours and ambient occlusion are in the vertices. */
export function meshBlocks(blocks: readonly Block[]): Mesh[] {
  const filled = [...blocks.keys()].filter((index) => !['clip', 'ladder'].includes(blocks[index].material));
  const tree = buildBlockTree(blocks, filled);
  const budget: Budget = { left: BUDGET.base + BUDGET.perBlock * blocks.length };
  const groups = new Map<string, { builder: MeshBuilder; material: Material }>();
  blocks.forEach((block, index) => {
    const { material } = block;
    if (material === 'clip') return;
    const key = material === 'water' ? `water ${block.color}` : material;
    if (!groups.has(key)) groups.set(key, { builder: new MeshBuilder(), material: plainMaterial(block) });
    const { builder } = groups.get(key)!;
    if (material === 'ladder') {
      addLadder(builder, block);
      return;
    }
    builder.color = material === 'water' ? WHITE : (block.color ?? WHITE);
    const near = budget.left > 0 ? findNear(tree, blocks, block, OCCLUSION_REACH) : [];
    for (const face of facesOf(block)) {
      budget.left -= near.length;
      const cells = splitFace(face, neighboursOf(face, blocks, index, near), budget);
      addFace(builder, block, face, cells, material === 'water' ? 1 : FINISHES[material].repeat);
    }
  });
  return [...groups.values()]
    .filter(({ builder }) => !builder.isEmpty)
    .map(({ builder, material }) => builder.build(material));
}
