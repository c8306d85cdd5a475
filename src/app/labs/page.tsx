// labs.html: the list of labs, or the one that the address names after its `#`.
import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { BASE } from '../ui/styles/base.ts';
import { Wordmark } from '../ui/wordmark.tsx';
import type { Lab } from './lab.ts';
import { LABS } from './lab-list.ts';
import { Quiz } from './quiz.tsx';
import { SceneView } from './scene-view.tsx';
import { LAB_STYLES } from './styles.ts';

const NAMES = Object.keys(LABS);

function LabPage({ name }: { name: string }) {
  const { title, summary, load } = LABS[name];
  const [lab, setLab] = useState<Lab>();
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    load().then(
      (loaded) => setLab(loaded.lab),
      () => setFailed(true),
    );
  }, [load]);
  const next = NAMES[NAMES.indexOf(name) + 1];
  return (
    <main>
      <h1>{title}</h1>
      <p>
        {summary}{' '}
        {lab && (
          <>
            It runs the engine's own <code>{lab.uses}</code>.
          </>
        )}
      </p>
      {!lab && (
        <p role="status">{hasFailed ? 'This lab could not be loaded. Reload the page to try again.' : 'Loading…'}</p>
      )}
      {lab?.scenes.map((scene) => (
        <SceneView key={scene.title} scene={scene} />
      ))}
      {lab && <Quiz questions={lab.quiz} />}
      <footer>
        {lab && next && (
          <a class="py-button" href={`#${next}`}>
            Next: {LABS[next].title}
          </a>
        )}
      </footer>
    </main>
  );
}

function LabList() {
  return (
    <main>
      <h1>Labs</h1>
      <p>Short experiments with the engine's own functions. Each ends in a quiz.</p>
      <nav>
        {Object.entries(LABS).map(([name, { title, summary }], n) => (
          <a key={name} class="py-panel" href={`#${name}`}>
            <span class="py-value">{n + 1}</span>
            <h2>{title}</h2>
            <p>{summary}</p>
          </a>
        ))}
      </nav>
    </main>
  );
}

function show(): void {
  const name = NAMES.find((known) => `#${known}` === location.hash);
  document.title = `${name ? LABS[name].title : 'Labs'} · Propyard`;
  render(
    <div class="propyard">
      <style>{BASE + LAB_STYLES}</style>
      <div key={name} class="py-labs">
        <header>
          <Wordmark />
          {name && (
            <a class="py-button" href="#all">
              All labs
            </a>
          )}
          <a class="py-button py-primary" href="index.html" style="color: var(--ink)">
            Play
          </a>
        </header>
        {name ? <LabPage name={name} /> : <LabList />}
      </div>
    </div>,
    document.getElementById('app')!,
  );
}

addEventListener('hashchange', show);
show();
