import type { JSX } from 'preact';
import type { Frame } from '../render/index.ts';
import type { Menu, Session } from './session.ts';

export type Panel = (props: { session: Session }) => JSX.Element | null;

/** What a room or a replay adds to the page. Its code is fetched only when there is one. */
export interface Mode {
  /** Shown in place of the usual ones. */
  readonly menus?: Partial<Record<Menu, Panel>>;
  /** Drawn over the HUD, and under the menus. */
  readonly Layer: Panel;
  /** Why dropped files are turned away, if they are. */
  readonly refusesFiles?: string;
  /** More lines for the console's Tab key. */
  complete?(text: string): string[];
  /** Told of each line that the console passes on. */
  noteLine?(line: string): void;
  /** What it changes in the frame about to be drawn. */
  frame?(alpha: number): Partial<Frame>;
  /** After each frame. */
  refresh?(): void;
  dispose?(): void;
}
