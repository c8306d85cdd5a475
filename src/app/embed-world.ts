import type { WebGLRenderer } from 'three';
import { createSimulation, openWorld } from '../engine/index.ts';
import type { HostScene, View, ViewOptions } from '../render/index.ts';
import { type Command, createCommand } from '../sim/command.ts';
import { loadBlocksFor } from '../sim/console/load-blocks.ts';
import { modelsNamedIn } from '../sim/console/named-models.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { prepareModel } from '../world/catalog.ts';
import type { WorldChoice } from './app-types.ts';
import { Controls } from './input/controls.ts';
import { listenToCanvas } from './input/listen-to-canvas.ts';
import { JobWorker } from './job-worker.ts';
import { SENSITIVITY, VOLUME } from './settings.ts';
import { TickClock } from './tick-clock.ts';

export interface EmbedOptions extends Omit<WorldChoice, 'fov'>, HostScene, Pick<ViewOptions, 'settings'> {
  /** It stays yours to size and to dispose of. */
  renderer: WebGLRenderer;
  /** Gives each tick's input. Without it, a click on the canvas takes the mouse and the keys. */
  input?(): Partial<Command>;
  /** From 0 to 1. With 0, no audio context is made. */
  volume?: number;
  onEvent?(event: SimulationEvent): void;
}

/** A world that runs in your own scene and loop. */
export interface EmbeddedWorld {
  readonly simulation: Simulation;
  readonly player: number;
  readonly view: View;
  /** Whether you place the camera. */
  isFree: boolean;
  /** Lets that much time pass, in whole ticks. */
  update(seconds: number): void;
  /** Draws the world and your scene, in place of `renderer.render`. */
  render(): void;
  /** Runs a console line, once any file that it needs has been read. */
  run(line: string): Promise<void>;
  /** Frees all that it made. Your renderer, scene and camera go on working. */
  dispose(): void;
}

/** Plays a world in a three.js scene and loop that you own. It adds nothing to the page: no menus, and no HUD. */
export async function embedWorld(options: EmbedOptions): Promise<EmbeddedWorld> {
  const { renderer, scene, camera, files, mounts, rules, seed, settings, input, onEvent } = options;
  const { volume = VOLUME.default } = options;
  const lifetime = new AbortController();
  const keep = <Part extends { dispose(): void }>(part: Part): Part => {
    parts.unshift(part);
    return part;
  };
  const parts: { dispose(): void }[] = [];
  function dispose(): void {
    lifetime.abort();
    for (const part of parts.splice(0)) part.dispose();
  }

  try {
    const jobs = keep(new JobWorker());
    const [{ createView }, { createAudio }] = await Promise.all([
      import('../render/index.ts'),
      import('../audio/index.ts'),
    ]);
    const world = keep(await openWorld(options.world, { files, mounts, rules, seed, runJob: jobs.run }));
    const simulation = keep(await createSimulation(world));
    const player = simulation.addPlayer();
    const view = keep(await createView(renderer, simulation, { settings, runJob: jobs.run }));
    const audio = keep(createAudio(simulation));
    const [controls, clock] = [new Controls(), new TickClock(world.tick)];
    jobs.rest();
    audio.setVolume(volume);
    controls.face(simulation.player(player));
    const { signal } = lifetime;
    if (volume > 0) renderer.domElement.addEventListener('pointerup', () => audio.resume(), { signal });
    if (!input) listenToCanvas(renderer.domElement, controls, () => !embedded.isFree, signal);

    function afterStep(): void {
      view.afterStep();
      audio.afterStep();
      controls.follow(simulation.player(player));
      for (const event of simulation.events) {
        if (event.type === 'teleport' && event.player === player) controls.face(event);
        if (event.type === 'turn' && event.player === player) controls.yaw += event.yaw;
        onEvent?.(event);
      }
    }

    const embedded: EmbeddedWorld = {
      simulation,
      player,
      view,
      isFree: options.isFree ?? false,
      update(seconds) {
        controls.look(SENSITIVITY.default);
        for (let due = clock.advance(seconds || 0); due > 0 && !signal.aborted; due--) {
          const command = { ...controls.takeCommand(player), ...input?.(), player };
          controls.face(command);
          simulation.step([command]);
          afterStep();
        }
      },
      render() {
        if (signal.aborted) return void renderer.render(scene, camera);
        const { yaw, pitch } = controls;
        audio.listen({ player, yaw, pitch });
        view.draw({ player, alpha: clock.alpha, yaw, pitch, host: { scene, camera, isFree: embedded.isFree } });
      },
      async run(line) {
        await Promise.all([
          loadBlocksFor(world, line),
          ...modelsNamedIn(line).map((name) => prepareModel(world.catalog, name)),
        ]);
        if (signal.aborted) return;
        simulation.apply(createCommand(player, { yaw: controls.yaw, pitch: controls.pitch, run: [line] }));
        afterStep();
      },
      dispose,
    };
    return embedded;
  } catch (error) {
    dispose();
    throw error;
  }
}
