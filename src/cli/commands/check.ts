import { type Command, InvalidArgumentError } from 'commander';
import { type FileSystem, stackFiles } from '../../core/files.ts';
import { type AuditReport, auditSections, auditSummary } from '../../engine/audit/audit-report.ts';
import { diskPathOf, fileSource } from '../../server/disk.ts';
import { numberIn } from '../../server/page-settings.ts';
import { offerGames } from '../offer-games.ts';
import { mountOption, worldArgument } from '../options.ts';
import { print, printJson, showProgress, tell, warn } from '../output.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface CheckFlags {
  mount?: string[];
  json?: boolean;
  radius?: number;
  report?: string;
  packList?: string;
  baseline?: string;
  writeBaseline?: string;
}

const FOUND_PROBLEMS = 1;
const LINES_PER_SECTION = 20;

function parseRadius(text: string): number {
  const radius = numberIn(text, { min: 1, max: 1e6 });
  if (radius === undefined) throw new InvalidArgumentError('Give metres from 1 to 1000000.');
  return radius;
}

function describeReport(report: AuditReport): string {
  const sections = auditSections(report).map(({ title, lines }) => [
    `${title} (${lines.length})`,
    ...lines.slice(0, LINES_PER_SECTION).map(({ text, detail }) => `  ${text}  ${detail}`),
    ...(lines.length > LINES_PER_SECTION
      ? [`  and ${lines.length - LINES_PER_SECTION} more, which --json and --report list`]
      : []),
    '',
  ]);
  return [...sections.flat(), auditSummary(report)].join('\n');
}

/** What `bspzip -addlist` reads: for each file, its path in the map and then its path on disk. */
async function writePackList(file: string, paths: readonly string[], mounts: FileSystem): Promise<void> {
  const lines: string[] = [];
  for (const path of paths) {
    const onDisk = diskPathOf((await mounts.open(path))!);
    if (onDisk) lines.push(path, onDisk);
    else warn(`${path} is inside an archive, so it is not in the list. Unpack the archive, and mount the folder.`);
  }
  await writeOutput(file, lines.map((line) => `${line}\n`).join(''));
}

async function check(pathOrName: string | undefined, flags: CheckFlags): Promise<void> {
  const { auditWorld, baselineOf, readBaseline, unacceptedFaults, writeAuditPage } = await import(
    '../../engine/audit/index.ts'
  );
  const { openLocalWorld, openMounts } = await import('../../server/local-world.ts');
  for (const file of [flags.report, flags.packList, flags.writeBaseline])
    if (file !== undefined) await checkWritable(file);
  let baseline = flags.baseline === undefined ? undefined : await readBaseline(await fileSource(flags.baseline));
  const mounts = await openMounts({ mounts: flags.mount, onWarning: warn });
  const world = await openLocalWorld(pathOrName, { mounts: flags.mount, onProgress: showProgress });
  const audit = await auditWorld(world, { radius: flags.radius, onProgress: showProgress });
  const { report } = audit;

  if (flags.json) printJson(report);
  else print(describeReport(report));
  if (flags.report !== undefined) await writeOutput(flags.report, writeAuditPage(audit));
  if (flags.packList !== undefined) await writePackList(flags.packList, report.localOnly, stackFiles(mounts));
  if (flags.writeBaseline !== undefined) {
    baseline = baselineOf(report);
    await writeOutput(flags.writeBaseline, `${JSON.stringify(baseline, null, 2)}\n`);
  }
  await offerGames(Object.values(report.missing).flat(), false);

  const faults = unacceptedFaults(report, baseline);
  if (faults.length > 0) process.exitCode = FOUND_PROBLEMS;
  const count = `${faults.length} ${faults.length === 1 ? 'fault' : 'faults'}`;
  if (faults.length === 0) tell('The check passed.');
  else if (baseline)
    tell([`The check failed, with ${count} that the baseline does not accept:`, ...faults].join('\n  '));
  else tell(`The check failed, with ${count}. To accept what is meant, see --write-baseline.`);
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list the files that players will lack, and walk the world for faults')
    .addArgument(worldArgument())
    .addOption(mountOption())
    .option('--radius <metres>', 'walk no further than this from a spawn or a teleport destination', parseRadius)
    .option('--json', 'print one JSON object')
    .option('--report <file.html>', 'write a page with a picture from above')
    .option('--pack-list <file>', 'write the local files as a list for bspzip -addlist')
    .option('--baseline <file>', 'accept the faults in this file: one from --write-baseline or --json')
    .option('--write-baseline <file>', 'accept every fault found now, and write them there')
    .action(check);
}
