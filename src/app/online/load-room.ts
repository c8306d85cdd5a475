import type { Connection, Download } from '../../client/index.ts';
import type { Game } from '../game.ts';
import { assembleGame, type LoadOptions } from '../loading/assemble-game.ts';

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export const describeDownload = ({ done, total }: Download) => `${megabytes(done)} of ${megabytes(total)} MB`;

/** Enters a room's world. A map is first drawn without its textures. `onDownload` goes on after this resolves. */
export async function loadRoom(
  connection: Connection,
  options: LoadOptions,
  onDownload: (download: Download) => void,
): Promise<Game> {
  let fraction = 0;
  let download: Download = { done: 0, total: 0 };
  let isLoading = true;
  const onProgress: LoadOptions['onProgress'] = (progress) => {
    const isFetching = download.done < download.total;
    fraction = progress.fraction;
    options.onProgress({ fraction, label: isFetching ? `Downloading, ${describeDownload(download)}` : progress.label });
  };
  try {
    return await assembleGame({ ...options, onProgress }, async ({ keep, runJob, onProgress: onWorldProgress }) => {
      const room = await connection.enter({
        runJob,
        onProgress: onWorldProgress,
        onDownload(latest) {
          // The total grows as more is found to be needed, so each block fills a share of what is left of the bar.
          const share = (latest.done - download.done) / (latest.total - download.done || 1);
          download = { ...latest };
          onDownload(download);
          if (isLoading) onProgress({ label: 'Building the world', fraction: fraction + (1 - fraction) * 0.3 * share });
        },
      });
      const { simulation } = keep(room);
      return { simulation, room, sketch: simulation.world.layers.some(({ layer }) => layer.sketch) };
    });
  } finally {
    isLoading = false;
  }
}
