// The `propyard/check` entry point.

export type { Finding } from '../../nav/findings.ts';
export type { UsedAsset } from '../../world/layer-assets.ts';
export { type CameraPose, readCameraPath } from '../camera-path.ts';
export { type BrightnessComparison, compareBrightness } from '../compare-brightness.ts';
export type { AuditReport } from './audit-report.ts';
export { type Audit, type AuditOptions, auditWorld } from './audit-world.ts';
export { type Baseline, baselineOf, readBaseline, unacceptedFaults } from './baseline.ts';
export { writeAuditPage } from './report-page.ts';
