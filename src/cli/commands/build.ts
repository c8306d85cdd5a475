import type { Command } from 'commander';
import type { BuildOptions } from '../../server/build-site.ts';
import { agrees } from '../offer-games.ts';
import { gameOption, levelSeedOption, mountOption, rulesOption, worldArgument } from '../options.ts';
import { print, showProgress, tell, warn, warnOfMissing } from '../output.ts';

function approveMounted(paths: readonly string[]): boolean | Promise<boolean> {
  const more = paths.length > 3 ? ` and ${paths.length - 3} more` : '';
  warn(
    `The site will hold copies of mounted files, which may not be yours to publish: ${paths.slice(0, 3).join(', ')}${more}.`,
  );
  return !(process.stdin.isTTY && process.stderr.isTTY) || agrees('Copy them?');
}

async function build(
  world: string | undefined,
  { mount, ...options }: BuildOptions & { mount?: string[] },
): Promise<void> {
  const { buildSite } = await import('../../server/build-site.ts');
  const site = await buildSite(world, {
    ...options,
    mounts: mount,
    approveMounted,
    onProgress: showProgress,
    onWarning: warn,
  });
  warnOfMissing(site.missing);
  tell(`Wrote ${site.files} files, ${(site.bytes / 1e6).toFixed(1)} MB.`);
  if (options.server)
    tell(
      "Start the server with --allow-origin and the page's origin. For itch.io that is https://html-classic.itch.zone.",
    );
  print(site.zip ?? options.out);
}

export function addBuild(program: Command): void {
  program
    .command('build')
    .description('write a static site that plays a world')
    .addArgument(worldArgument())
    .requiredOption('--out <folder>', 'a new folder, or an earlier site')
    .addOption(gameOption())
    .addOption(rulesOption())
    .addOption(levelSeedOption())
    .addOption(mountOption())
    .option('--server <url>', 'a server to join; when it is down, the page plays against bots')
    .option('--zip', 'also write the site as one .zip, for itch.io')
    .action(build);
}
