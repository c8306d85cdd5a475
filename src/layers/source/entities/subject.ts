import type { BrushSet } from '../../../collision/solid-data.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import type { Entity } from '../formats/entities.ts';
import type { Connections } from './wiring.ts';

/** An entity that is being translated. */
export interface Subject {
  entity: Entity;
  /** A name that is its alone, for the entities that are made to help it. */
  tag: string;
  /** Its own name or, with none, its tag. */
  name: string;
  brushes?: BrushSet;
  /** Its connections so far, which a translation may add to. */
  on: Connections;
  /** More entities that it needs. */
  helpers: EntityFile[];
}
