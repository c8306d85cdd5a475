import { useEffect, useState } from 'preact/hooks';
import { type AuditSection, auditSections, auditSummary } from '../../engine/audit/audit-report.ts';
import type { Audit } from '../../engine/audit/index.ts';
import type { World } from '../../world/world.ts';
import { downloadText } from '../saves/download.ts';
import type { Session } from '../session.ts';
import { Sheet } from './dialog.tsx';

/** The audit lets the page breathe this often, in milliseconds. */
const LONGEST_STALL = 50;
const MOST_LINES = 200;

/** So that a mapper can go from one finding to the next without walking the map again. */
const finished = new WeakMap<World, Audit>();
const loadAudit = () => import('../../engine/audit/index.ts');

async function runAudit(world: World, signal: AbortSignal, onLabel: (label: string) => void): Promise<Audit> {
  let rested = 0;
  return (await loadAudit()).auditWorld(world, {
    async onProgress({ label }) {
      signal.throwIfAborted();
      if (performance.now() - rested < LONGEST_STALL) return;
      onLabel(label);
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    },
  });
}

function Section({ section: { title, color, lines }, goTo }: { section: AuditSection; goTo(line: string): void }) {
  return (
    <details open={color !== undefined}>
      <summary>
        {color && <i style={{ background: color }} />}
        {title} ({lines.length})
      </summary>
      <ol>
        {lines.slice(0, MOST_LINES).map(({ text, detail, finding }) => (
          <li key={text}>
            {finding && (
              <button type="button" onClick={() => goTo(text)}>
                Go
              </button>
            )}
            {text} <span>{detail}</span>
          </li>
        ))}
      </ol>
      {lines.length > MOST_LINES && <p>The downloaded report lists the rest.</p>}
    </details>
  );
}

/** `propyard check`, for the world in play. */
export function CheckMenu({ session }: { session: Session }) {
  const { world } = session.game.value!.simulation;
  const [label, setLabel] = useState('Checking');
  const audit = finished.get(world);
  useEffect(() => {
    const lifetime = new AbortController();
    if (finished.has(world)) return;
    runAudit(world, lifetime.signal, setLabel).then(
      (result) => finished.set(world, result) && setLabel(''),
      (error) => lifetime.signal.aborted || session.fail(error),
    );
    return () => lifetime.abort();
  }, [world, session]);

  function goTo(line: string): void {
    session.runNow(line);
    session.play();
  }
  const download = async () =>
    audit && downloadText(`${world.name}-check.html`, (await loadAudit()).writeAuditPage(audit));
  const sections = audit ? auditSections(audit.report) : [];
  return (
    <Sheet title="Check" onBack={() => session.back()}>
      <div class="py-check py-scroll">
        {audit && (
          <img
            alt="Where a player can walk, from above"
            src={`data:image/svg+xml,${encodeURIComponent(audit.picture)}`}
          />
        )}
        <div>
          <p role="status">{audit ? auditSummary(audit.report) : `${label}…`}</p>
          {sections.map((section) => (
            <Section key={section.title} section={section} goTo={goTo} />
          ))}
          {audit && sections.length === 0 && <p>Nothing is wrong.</p>}
        </div>
      </div>
      {audit && (
        <footer>
          <button type="button" class="py-button" onClick={download}>
            Download the report
          </button>
        </footer>
      )}
    </Sheet>
  );
}
