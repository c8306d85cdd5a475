import { mixStyles } from '../assets/lightmap.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { LayerGeometry, LightStyles } from '../world/layer-geometry.ts';
import type { Stage } from './stage.ts';

const LETTERS_PER_SECOND = 10;
const STYLES = 256;

/** How bright a pattern is at this time: `a` is 0 and `m` is 1. */
function patternLevel(pattern: string | undefined, time: number): number {
  if (!pattern) return 1;
  const letter = pattern.toLowerCase().charCodeAt(Math.floor(Math.max(time, 0) * LETTERS_PER_SECOND) % pattern.length);
  return Math.min(Math.max(letter - 'a'.charCodeAt(0), 0), 25) / 12;
}

/** Keeps baked light in step with the lights that flicker or are switched. Only what changes is mixed and sent again. */
export class StyledLight {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #layers: (LightStyles & { used: number[]; levels: Float32Array })[];
  /** Per style, the index of an entity that switches it. */
  readonly #switches = new Map<number, number>();

  constructor(stage: Stage, sim: Simulation, layers: readonly LayerGeometry[]) {
    this.#stage = stage;
    this.#sim = sim;
    for (const [index, entity] of sim.world.entities.entries()) {
      if (entity.type === 'light') this.#switches.set(entity.style, index);
    }
    this.#layers = layers.flatMap(({ lightStyles }) => {
      if (!lightStyles) return [];
      const used = lightStyles.lightmaps.flatMap(({ styled }) => styled?.tiles.flatMap(({ styles }) => styles) ?? []);
      // No level is −1, so the first frame mixes everything.
      return {
        ...lightStyles,
        used: [...new Set([...used, ...this.#switches.keys()])],
        levels: new Float32Array(STYLES).fill(-1),
      };
    });
  }

  update(time: number): void {
    for (const { used, levels, patterns, isOn, lightmaps } of this.#layers) {
      let changed: Set<number> | undefined;
      for (const style of used) {
        const state = this.#sim.state.entities[this.#switches.get(style) ?? -1];
        if (state && !state.removed && isOn[style] !== Number(state.enabled)) {
          isOn[style] = Number(state.enabled);
          this.#stage.lightSwitches++;
        }
        const level = Math.fround(
          isOn[style] * patternLevel(String(state?.data.pattern ?? '') || patterns[style], time),
        );
        if (level === levels[style]) continue;
        levels[style] = level;
        changed = (changed ?? new Set()).add(style);
      }
      if (!changed) continue;
      for (const lightmap of lightmaps) {
        let [top, bottom] = [Infinity, 0];
        for (const tile of lightmap.styled!.tiles) {
          if (!tile.styles.some((style) => changed.has(style))) continue;
          mixStyles(lightmap, tile, levels);
          top = Math.min(top, tile.y);
          bottom = Math.max(bottom, tile.y + tile.height);
        }
        if (top < bottom) this.#stage.textures.updateLightmap(lightmap, top, bottom);
      }
    }
  }
}
