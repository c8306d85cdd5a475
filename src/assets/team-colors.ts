import { hashData } from '../core/hash.ts';
import { PALETTE } from './palette.ts';

const TEAMS = new Map([
  ['red', PALETTE.red],
  ['blue', PALETTE.blue],
  ['green', 0x4fae4a],
  ['yellow', PALETTE.yellow],
  ['purple', 0x9160cf],
  ['pink', 0xe873b0],
  ['teal', PALETTE.teal],
]);

/** As sRGB 0xRRGGBB. A team that is not named after one of these colours gets one by its name. */
export function teamColor(team: string): number {
  return TEAMS.get(team) ?? [...TEAMS.values()][Number.parseInt(hashData(team).slice(0, 6), 16) % TEAMS.size];
}
