import type { Bounds } from '../../core/bounds.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { BlockStructure } from '../../world/block-grid.ts';
import type { PlacedLayer } from '../../world/world.ts';
import type { PlayerState } from '../state.ts';

/** A file that is about to be placed. */
export interface Ghost {
  structure: BlockStructure;
  /** Its least corner, once turned. */
  corner: Vec3;
  /** Quarter turns to the left. */
  turns: number;
  bounds: Bounds;
}

/** What the blocks tool would do now, in the world's coordinates. */
export interface BlockAim {
  layer: PlacedLayer;
  /** The name of the block in hand. */
  block: string;
  /** Around the block that is aimed at. */
  target?: Bounds;
  /** The cell that a new block would take. */
  place?: Bounds;
  selection?: Bounds;
  ghost?: Ghost;
}

export function blockInHand({ builder }: Pick<PlayerState, 'builder'>): string {
  return builder.hotbar[builder.slot];
}
