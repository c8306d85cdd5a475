import type { Simulation } from '../sim/simulation.ts';

export interface Audio {
  afterStep(): void;
  listen(view: { player: number; yaw: number; pitch: number }): void;
  setVolume(volume: number): void;
  resume(): void;
  suspend(): void;
  dispose(): void;
}

export function createAudio(_sim: Simulation): Audio {
  const nothing = () => {};
  return {
    afterStep: nothing,
    listen: nothing,
    setVolume: nothing,
    resume: nothing,
    suspend: nothing,
    dispose: nothing,
  };
}
