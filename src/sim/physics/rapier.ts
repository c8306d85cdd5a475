import type * as RapierModule from '@dimforge/rapier3d-deterministic-compat';

export type Rapier = typeof RapierModule;

let loading: Promise<Rapier> | undefined;

/** Rapier is most of the download, so it is fetched only for a simulation, and once. */
export function loadRapier(): Promise<Rapier> {
  loading ??= import('@dimforge/rapier3d-deterministic-compat').then(
    async (rapier) => {
      await rapier.init();
      return rapier;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
