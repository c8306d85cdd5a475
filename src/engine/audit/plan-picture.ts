import { encode } from 'fast-png';
import type { FloorPlan } from '../../nav/floor-plan.ts';
import type { Spawn } from '../../world/layer.ts';
import type { AuditSection } from './audit-report.ts';

/** From the lowest floor to the highest. */
const LOW = [38, 84, 124];
const HIGH = [150, 214, 170];
/** The picture's longer side, and the border around the plan, in its own units. */
const SIDE = 1000;
const BORDER = 30;
/** More numbers than this under one heading would hide the plan. */
const MOST_NUMBERED = 30;

function paintLevels({ width, height, levels }: FloorPlan): string {
  // By rank, so that one tower does not leave every other floor the same colour.
  const sorted = levels.filter(Number.isFinite).sort();
  const [least, most] = [0.02, 0.98].map((share) => sorted[Math.floor(sorted.length * share)]);
  const data = new Uint8Array(width * height * 4);
  levels.forEach((level, at) => {
    if (level === -Infinity) return;
    const share = Math.min(Math.max((level - least) / Math.max(most - least, 3), 0), 1);
    const isBelowLedge = levels[at - 1] > level + 0.5 || levels[at - width] > level + 0.5;
    data.set([...LOW.map((low, part) => (low + (HIGH[part] - low) * share) * (isBelowLedge ? 0.6 : 1)), 255], at * 4);
  });
  return btoa(Array.from(encode({ width, height, data }), (byte) => String.fromCharCode(byte)).join(''));
}

/** The walked floors from above, with the spawns and the findings on them, as SVG. It holds no text from any file. */
export function drawPlanPicture(plan: FloorPlan, spawns: readonly Spawn[], sections: readonly AuditSection[]): string {
  const scale = SIDE / (Math.max(plan.width, plan.height) * plan.cell);
  const [width, height] = [plan.width, plan.height].map((cells) => cells * plan.cell * scale);
  const place = (x: number, z: number) => [(x - plan.x) * scale, (z - plan.z) * scale].map(Math.round);
  const dots = spawns.map(({ position }) => {
    const [x, y] = place(position.x, position.z);
    return `<circle cx="${x}" cy="${y}" r="5" fill="#5dff8d" stroke="#10151c"/>`;
  });
  const marks = sections.toReversed().flatMap(({ color, lines }) =>
    lines.flatMap(({ finding }, index) => {
      if (!finding) return [];
      const [[x, y], [left, top], [right, bottom]] = [finding.position, finding.min, finding.max].map((at) =>
        place(at[0], at[2]),
      );
      const box = `<rect x="${left - 3}" y="${top - 3}" width="${right - left + 6}" height="${bottom - top + 6}" fill="none" stroke="${color}" stroke-width="2" stroke-dasharray="5 3"/>`;
      if (index >= MOST_NUMBERED) return box;
      return `${box}<circle cx="${x}" cy="${y}" r="11" fill="${color}" stroke="#10151c"/><text x="${x}" y="${y + 4.5}">${index + 1}</text>`;
    }),
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-BORDER} ${-BORDER} ${width + 2 * BORDER} ${height + 2 * BORDER}" ` +
    'style="background:#10151c;font:bold 13px sans-serif" text-anchor="middle" fill="#10151c">' +
    `<image width="${width}" height="${height}" style="image-rendering:pixelated" href="data:image/png;base64,${paintLevels(plan)}"/>` +
    `${dots.join('')}${marks.join('')}</svg>`
  );
}
