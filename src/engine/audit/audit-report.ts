import type { Finding } from '../../nav/findings.ts';
import type { WalkFindings } from '../../nav/walk-audit.ts';
import type { UsedAsset } from '../../world/layer-assets.ts';

/** What `propyard check --json` prints. */
export interface AuditReport {
  version: 1;
  world: string;
  /** Paths. Skies count as materials. */
  missing: { materials: string[]; textures: string[]; models: string[]; sounds: string[] };
  /** The paths of files that are on this disk, but neither packed nor part of a game. */
  localOnly: string[];
  assets: UsedAsset[];
  /** Entity classes that are not simulated, each with how often it occurs. */
  ignored: Record<string, number>;
  walk: WalkFindings & { deadTeleports: Finding[] };
}

/** One heading of a report, as every form of it shows them. */
export interface AuditSection {
  title: string;
  /** Whether what it lists fails a check. */
  isFault: boolean;
  /** For marks on the floor plan. */
  color?: string;
  lines: { text: string; detail: string; finding?: Finding }[];
}

const NAMED_USERS = 3;

function assetLine({ path, usedBy, problem }: UsedAsset): AuditSection['lines'][number] {
  const more = usedBy.length > NAMED_USERS ? ` and ${usedBy.length - NAMED_USERS} more` : '';
  return {
    text: path,
    detail: `${problem ? `${problem} ` : ''}Used by ${usedBy.slice(0, NAMED_USERS).join(', ')}${more}.`,
  };
}

/** The headings that have something under them, faults first. */
export function auditSections({ assets, walk, ignored }: AuditReport): AuditSection[] {
  const files = (origin: UsedAsset['origin']) => assets.filter((asset) => asset.origin === origin).map(assetLine);
  const places = (title: string, isFault: boolean, color: string, findings: readonly Finding[]) => ({
    title,
    isFault,
    color,
    lines: findings.map((finding) => ({ text: finding.setpos, detail: finding.cause, finding })),
  });
  const classes = Object.entries(ignored).map(([text, count]) => ({ text, detail: `× ${count}` }));
  return [
    places('Blocked spawns', true, '#ff5df2', walk.blockedSpawns),
    places('Falls out of the world', true, '#ff5d5d', walk.fellOut),
    { title: 'Files on this disk only', isFault: true, lines: files('local') },
    { title: 'Missing files', isFault: true, lines: files('missing') },
    places('Places to get stuck', false, '#ffb13d', walk.stuck.slice(walk.blockedSpawns.length)),
    places('Teleports with no target', false, '#b99bff', walk.deadTeleports),
    places('Invisible walls', false, '#ffffff', walk.invisibleWalls),
    { title: 'Entities that are not simulated', isFault: false, lines: classes },
  ].filter(({ lines }) => lines.length > 0);
}

/** One sentence on the files and one on the walk. */
export function auditSummary({ assets, walk }: AuditReport): string {
  const count = (origin: UsedAsset['origin']) => assets.filter((asset) => asset.origin === origin).length;
  const files = `Files: ${count('packed')} packed, ${count('stock')} stock, ${count('local')} local only, ${count('missing')} missing.`;
  return `${files} The walk reached ${walk.reached.toLocaleString('en')} places${walk.complete ? '' : ', and stopped short of the rest'}.`;
}
