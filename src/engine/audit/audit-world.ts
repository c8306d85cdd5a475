import { describeSightings } from '../../nav/findings.ts';
import { auditWalk } from '../../nav/walk-audit.ts';
import { createSimulation } from '../../sim/create-simulation.ts';
import type { Progress } from '../../world/layer.ts';
import type { AssetKind, UsedAsset } from '../../world/layer-assets.ts';
import type { World } from '../../world/world.ts';
import { type AuditReport, auditSections } from './audit-report.ts';
import { loadDrawnSpace } from './drawn-space.ts';
import { drawPlanPicture } from './plan-picture.ts';
import { describeWalkSpace } from './walk-space.ts';

export interface AuditOptions {
  /** Metres from a spawn or a teleport destination at which the walk stops. An endless world stops at 64. */
  radius?: number;
  /** The audit waits for it, which lets a page breathe. Throw from it to stop. */
  onProgress?(progress: Progress): void | Promise<void>;
}

export interface Audit {
  report: AuditReport;
  /** The walked floors and the findings from above, as SVG. */
  picture: string;
}

const ENDLESS_RADIUS = 64;
/** A world wider than this many metres counts as endless. */
const WIDEST = 100_000;
/** Nothing says how far a flood has to go, so the bar is half full at this many places. */
const HALFWAY = 100_000;

async function listAssets(world: World): Promise<UsedAsset[]> {
  const byPath = new Map<string, UsedAsset>();
  for (const { layer } of world.layers) {
    for (const asset of (await layer.assets?.()) ?? []) {
      const known = byPath.get(asset.path);
      if (known?.origin === asset.origin) known.usedBy.push(...asset.usedBy);
      else if (!known || known.origin === 'packed') byPath.set(asset.path, asset);
    }
  }
  return [...byPath.keys()].sort().map((path) => byPath.get(path)!);
}

function countIgnored(world: World): Record<string, number> {
  const counts = new Map<string, number>();
  for (const [name, count] of world.layers.flatMap(({ layer }) => Object.entries(layer.ignored ?? {}))) {
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return Object.fromEntries([...counts].sort());
}

/** Lists the files that a world uses, and walks it for faults. A game in play in that world is not touched. */
export async function auditWorld(world: World, { radius, onProgress }: AuditOptions = {}): Promise<Audit> {
  await onProgress?.({ label: 'Looking for files', fraction: 0 });
  const assets = await listAssets(world);
  const paths = (origin: UsedAsset['origin'], ...kinds: AssetKind[]) =>
    assets
      .filter((asset) => asset.origin === origin && (kinds.length === 0 || kinds.includes(asset.kind)))
      .map(({ path }) => path);

  const simulation = await createSimulation(world);
  const { deadTeleports, ...walkSpace } = describeWalkSpace(simulation);
  simulation.dispose();
  const { findings, plan } = await auditWalk({
    ...walkSpace,
    spawns: world.spawns,
    radius: radius ?? (world.bounds.max.x - world.bounds.min.x > WIDEST ? ENDLESS_RADIUS : Infinity),
    isDrawn: await loadDrawnSpace(world),
    onProgress: (reached) =>
      onProgress?.({ label: `Walking: ${reached} places`, fraction: reached / (reached + HALFWAY) }),
  });

  const report: AuditReport = {
    version: 1,
    world: world.name,
    missing: {
      materials: paths('missing', 'material', 'sky'),
      textures: paths('missing', 'texture'),
      models: paths('missing', 'model'),
      sounds: paths('missing', 'sound'),
    },
    localOnly: paths('local'),
    assets,
    ignored: countIgnored(world),
    walk: { ...findings, deadTeleports: deadTeleports.map((sighting) => describeSightings([sighting])) },
  };
  return { report, picture: drawPlanPicture(plan, world.spawns, auditSections(report)) };
}
