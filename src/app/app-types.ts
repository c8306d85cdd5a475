import type { FileSystem } from '../core/files.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { WorldChanges } from '../engine/world-changes.ts';
import type { ViewStats } from '../render/view-types.ts';
import type { ScriptReport } from '../sim/script.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import type { World } from '../world/world.ts';
import type { WorldFile } from '../world/world-file.ts';

export interface WorldChoice extends WorldChanges {
  /** A built-in name, the path in `files` of a world or a `.replay`, or a world file as data. `yard` by default. */
  world?: string | WorldFile;
  files?: FileSystem;
  mounts?: readonly FileSystem[];
  /** Degrees, horizontal at 4:3. By default the player's own setting. */
  fov?: number;
  /** The player stays where they were in the world before. */
  keepsPlace?: boolean;
}

export interface JoinOptions {
  /** The link that `propyard serve` printed. A page hosted elsewhere needs the server's `--allow-origin`. */
  url: string;
  /** The link's `room`, or else `main`. */
  room?: string;
  /** By default the name that this browser last had, or a made-up one. */
  nick?: string;
  /** Without it, the player is asked if the server wants one. */
  password?: string;
  adminToken?: string;
  /** Without a `room`, takes any that has a place. If none can be joined, the page's own world is played against bots. */
  isOptional?: boolean;
  /** Called with each room that the player goes to. */
  onRoom?(room: string): void;
}

export interface FirstWorld extends WorldChoice {
  /** Plays in a room of this server, in place of a world of the page's own. */
  join?: JoinOptions;
  /** Opens on the choice of worlds and saves, with this world loaded behind it. */
  startScreen?: boolean;
}

export interface AppOptions extends FirstWorld {
  /** Supplies the first world, where finding it takes time. The loading bar shows meanwhile. */
  load?(): Promise<FirstWorld>;
  /** False hides the crosshair, the hints and the tool in hand. */
  hud?: boolean;
  /** Time passes only in `step`, `settle` and `runScript`, frames are drawn only by `draw`, and there is no cover. */
  manual?: boolean;
  /** Starts in the level editor, with no world loaded. Text is what follows `#editor=` in a shared link. */
  editor?: boolean | string;
  onOpen?(world: World): void;
}

/** A view that is not the player's. Angles are in radians. */
export interface FreeCamera {
  eye: Vec3;
  yaw: number;
  pitch: number;
}

/** A running app. The served page keeps its own in `window.propyard`. */
export interface App {
  /** Settles when the first world has opened or failed. A failure is shown in the page too. */
  readonly ready: Promise<void>;
  /** These four describe the world in play, and throw while there is none. */
  readonly simulation: Simulation;
  readonly player: number;
  readonly missing: readonly MissingAsset[];
  /** What the view draws and holds, and the rigid bodies of every simulation in the page. */
  readonly stats: ViewStats & { bodies: number };

  /** Replaces the world once the new one has loaded. Resolves with no effect if a later call overtakes it. */
  open(choice: WorldChoice | (() => Promise<WorldChoice>)): Promise<void>;
  /** Shows the level editor. `link` is what follows `#editor=` in a shared link. */
  openEditor(link?: string): Promise<void>;
  /** Enters a console line. One for the simulation runs in the next tick. */
  run(line: string): void;
  /** Advances by whole ticks, with whatever keys are down. */
  step(ticks?: number): void;
  /** Lets the player fall until they stand, for a few seconds of game time at most. */
  settle(): void;
  /** Runs the text of a script, and gives what `propyard sim --json` prints. */
  runScript(text: string, options?: { name?: string; onConsole?(text: string): void }): Promise<ScriptReport>;
  /** Draws the present state, and resolves when it is on screen. */
  draw(camera?: FreeCamera): Promise<void>;
  dispose(): void;
}
