import { seedAfter } from '../comparing.ts';
import type { Made } from '../drafting.ts';
import { colorOfMarker } from '../draw/colors.ts';
import { MARKER_GLYPHS } from '../draw/overlays.ts';
import type { Editor } from '../editor.ts';
import { IconButton } from './controls.tsx';
import { RouteChart } from './route-chart.tsx';

const STAGES = new Map(
  Object.entries({
    generator: 'The generator came to a dead end',
    distance: 'The ends are too far apart',
    floorCount: 'There is too little floor for the length',
    parity: 'No way has exactly that length',
    doors: 'Too few doors join the rooms',
    trackTurns: 'The turns do not make a circle',
    trackClosure: 'The track does not meet itself',
    sealedEnd: 'The entry or the exit is walled in',
    search: 'The full search found a fault',
  }),
);

function Markers({ level: { markers } }: Made) {
  const counts = new Map<string, number>();
  for (const { kind, lock } of markers) if (kind !== 'door' || lock) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return (
    <ul class="py-markers" aria-label="Markers">
      {[...counts].map(([kind, count]) => (
        <li key={kind}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <circle cx="12" cy="12" r="12" fill={colorOfMarker(kind)} stroke="none" />
            <path d={MARKER_GLYPHS.get(kind)} />
          </svg>
          <span>{kind === 'door' ? 'lock' : kind}</span>
          <b>{count}</b>
        </li>
      ))}
    </ul>
  );
}

function Radars({ level: { rejected } }: Made) {
  const stages = Object.entries(rejected);
  const total = stages.reduce((sum, [, count]) => sum + count, 0);
  return (
    <div>
      <h3>Candidates rejected: {total}</h3>
      <ul class="py-radars" aria-label="Candidates rejected">
        {stages.map(([name, count]) => (
          <li key={name} title={STAGES.get(name)} class={count > 0 ? undefined : 'py-quiet'}>
            <span>{name}</span>
            <i style={{ '--share': count / (total || 1) }} />
            <b>{count}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function LevelPanel({ editor }: { editor: Editor }) {
  const {
    design,
    made: { value: made },
    keeps,
  } = editor.drafting;
  const { seed, files } = design.value;
  const missing = made?.facts.art?.missing ?? [];
  return (
    <section class="py-facts py-scroll" aria-label="Level">
      {missing.length > 0 && <p class="py-failure">Missing: {missing.join(', ')}. Drop them here.</p>}
      <div class="py-seed">
        <label>
          Seed
          <input
            key={seed}
            defaultValue={seed}
            inputMode="numeric"
            spellcheck={false}
            onChange={({ currentTarget }) => editor.setSeed(currentTarget.value)}
          />
        </label>
        <IconButton icon="dice" label="Next seed" keys="N" onClick={() => editor.setSeed(seedAfter(seed))} />
        <IconButton icon="restart" label="Generate afresh from this seed" onClick={() => editor.regrow()} />
      </div>
      {made?.facts.generator === 'wfc' && (
        <label class="py-check-box">
          <input type="checkbox" checked={keeps.value} onChange={() => (keeps.value = !keeps.value)} />
          Keep what I did not paint over
        </label>
      )}
      {made && (
        <>
          <RouteChart editor={editor} level={made.level} />
          <div>
            <h3>
              {made.level.width} × {made.level.height} cells, from the {made.level.view}
            </h3>
            <Markers {...made} />
          </div>
          <Radars {...made} />
        </>
      )}
      {Object.keys(files).length > 0 && (
        <div>
          <h3>Files</h3>
          <p>{Object.keys(files).join(', ')}</p>
        </div>
      )}
    </section>
  );
}
