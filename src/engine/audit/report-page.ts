import { type AuditReport, type AuditSection, auditSections, auditSummary } from './audit-report.ts';

const STYLE = `
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; background: #1a212b; color: #e8edf2; font: 15px/1.5 system-ui, sans-serif; }
svg { display: block; width: 100%; max-height: 85vh; border-radius: 10px; }
summary { margin-top: 1.2rem; font-size: 1.15rem; font-weight: 600; cursor: pointer; }
summary i { display: inline-block; width: 0.7em; height: 0.7em; margin-right: 0.4em; border-radius: 50%; }
code { user-select: all; overflow-wrap: anywhere; }
span, figcaption { color: #9fb0c0; }
figure { margin: 0; }`;

const asText = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function writeSection({ title, color, lines }: AuditSection, isOpen: boolean): string {
  const items = lines.map(({ text, detail }) => `<li><code>${asText(text)}</code> <span>${asText(detail)}</span></li>`);
  const dot = color ? `<i style="background:${color}"></i>` : '';
  return `<details${isOpen ? ' open' : ''}><summary>${dot}${title} (${lines.length})</summary><ol>${items.join('\n')}</ol></details>`;
}

/** A report as one HTML file that needs no other. */
export function writeAuditPage({ report, picture }: { report: AuditReport; picture: string }): string {
  const present = (['packed', 'stock'] as const).map((origin) => ({
    title: origin === 'packed' ? 'Packed files' : 'Stock files',
    isFault: false,
    lines: report.assets
      .filter((asset) => asset.origin === origin)
      .map(({ path, usedBy }) => ({ text: path, detail: usedBy[0] })),
  }));
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Check of ${asText(report.world)}</title><style>${STYLE}</style>
<h1>${asText(report.world)}</h1>
<p>${auditSummary(report)}</p>
<figure>${picture}<figcaption>Where a player can walk, from above, as Hammer’s top view has it. Higher floors are lighter. Green dots are spawns.</figcaption></figure>
${auditSections(report)
  .map((section) => writeSection(section, section.isFault || section.color !== undefined))
  .join('\n')}
${present
  .filter(({ lines }) => lines.length > 0)
  .map((section) => writeSection(section, false))
  .join('\n')}
</html>
`;
}
