import * as z from 'zod';
import { check, readYaml } from '../../core/document.ts';
import { type ByteSource, normalizePath } from '../../core/files.ts';
import { vectorSchema } from '../../core/schema.ts';
import type { Finding } from '../../nav/findings.ts';
import type { AuditReport } from './audit-report.ts';

/** A recompile moves things a little. In metres. */
const MARGIN = 1;

const paths = z.array(z.string()).default([]);
const places = z.array(z.looseObject({ min: vectorSchema, max: vectorSchema })).default([]);

/** The part of a report that says what is accepted, so that any report serves as a baseline. */
const baselineSchema = z.looseObject({
  version: z.literal(1),
  missing: z.strictObject({ materials: paths, textures: paths, models: paths, sounds: paths }).prefault({}),
  localOnly: paths,
  walk: z.looseObject({ blockedSpawns: places, fellOut: places }).prefault({}),
});

export interface Baseline extends Pick<AuditReport, 'version' | 'missing' | 'localOnly'> {
  walk: Record<'blockedSpawns' | 'fellOut', Pick<Finding, 'min' | 'max'>[]>;
}

export async function readBaseline(source: ByteSource): Promise<Baseline> {
  return check(await readYaml(source), baselineSchema);
}

/** The faults of a report, as a baseline that accepts them. */
export function baselineOf({ missing, localOnly, walk }: AuditReport): Baseline {
  const boxes = (findings: readonly Finding[]) => findings.map(({ min, max }) => ({ min, max }));
  return {
    version: 1,
    missing,
    localOnly,
    walk: { blockedSpawns: boxes(walk.blockedSpawns), fellOut: boxes(walk.fellOut) },
  };
}

/** The paths and `setpos` lines of the faults that fail a check, less those that the baseline accepts. */
export function unacceptedFaults(report: AuditReport, baseline?: Baseline): string[] {
  const files = ({ missing, localOnly }: Baseline) => [...Object.values(missing).flat(), ...localOnly];
  // A file that is local on the mapper's disk is missing on their CI's.
  const accepted = new Set(baseline ? files(baseline).map(normalizePath) : []);
  const newPlaces = (list: 'blockedSpawns' | 'fellOut') =>
    report.walk[list].filter(
      (found) =>
        !baseline?.walk[list].some(({ min, max }) =>
          [0, 1, 2].every((axis) => found.min[axis] >= min[axis] - MARGIN && found.max[axis] <= max[axis] + MARGIN),
        ),
    );
  return [
    ...files(report).filter((path) => !accepted.has(path)),
    ...[...newPlaces('blockedSpawns'), ...newPlaces('fellOut')].map(({ setpos }) => setpos),
  ];
}
