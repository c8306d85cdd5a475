import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { OpenButton } from '../../ui/fields.tsx';
import type { Comparing, Trial } from '../comparing.ts';
import type { RulesFacts, Snapshot } from '../design.ts';
import { EDITOR_ENDINGS } from '../design-files.ts';
import { drawMarkers, drawRoute } from '../draw/overlays.ts';
import { drawTiles } from '../draw/tiles.ts';
import type { Editor } from '../editor.ts';
import { SPEEDS, type Watching } from '../watching.ts';
import { IconButton, Tabs } from './controls.tsx';
import { MapView } from './map-view.tsx';

const MODES = { paint: 'Paint', watch: 'Watch', seeds: 'Seeds' };
const THUMBNAIL = 320;

interface Props {
  editor: Editor;
  facts: RulesFacts;
}

function Thumbnail({ snapshot, facts }: { snapshot: Snapshot; facts: RulesFacts }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = snapshot;
  const cell = THUMBNAIL / Math.max(width, height);
  useLayoutEffect(() => {
    const pen = canvas.current!.getContext('2d')!;
    pen.setTransform(cell, 0, 0, cell, 0, 0);
    pen.drawImage(drawTiles(snapshot, facts, Math.ceil(cell)), 0, 0, width, height);
    drawRoute(pen, snapshot, 2 / cell);
    drawMarkers(pen, snapshot, 2 / cell);
  }, [snapshot]);
  return <canvas ref={canvas} width={Math.round(width * cell)} height={Math.round(height * cell)} />;
}

function SeedCard({ editor, facts, trial: { design, snapshot, fault } }: Props & { trial: Trial }) {
  return (
    <button
      type="button"
      aria-label={`Seed ${design.seed}`}
      title={fault?.message}
      disabled={!snapshot}
      onClick={() => editor.change({ design, snapshot })}
    >
      <div>{snapshot ? <Thumbnail snapshot={snapshot} facts={facts} /> : fault && <p>{fault.message}</p>}</div>
      <b>{design.seed}</b>
      <span>{snapshot && `${snapshot.route.length - 1} steps`}</span>
    </button>
  );
}

function SeedPages({ comparing }: { comparing: Comparing }) {
  const [page, setPage] = useState(0);
  const turnTo = (next: number) => {
    setPage(next);
    comparing.show(next);
  };
  return (
    <>
      <p>Pick one to carry on with</p>
      <IconButton icon="back" label="Earlier seeds" disabled={page === 0} onClick={() => turnTo(page - 1)} />
      <IconButton icon="next" label="More seeds" onClick={() => turnTo(page + 1)} />
    </>
  );
}

function Transport({ editor, watching }: { editor: Editor; watching: Watching }) {
  const { playing, speed, steps, design } = watching;
  const snapshot = watching.snapshot.value;
  const pauseAnd = (action: () => void) => () => {
    watching.pause();
    action();
  };
  return (
    <>
      <p>Step {steps.value}</p>
      {snapshot && (
        <button type="button" class="py-button" onClick={() => editor.change({ design: { ...design }, snapshot })}>
          Use this
        </button>
      )}
      <IconButton icon="restart" label="From the start" onClick={pauseAnd(() => watching.restart())} />
      <IconButton
        icon={playing.value ? 'pause' : 'play'}
        label={playing.value ? 'Pause' : 'Run'}
        onClick={() => (playing.value ? watching.pause() : watching.play())}
      />
      <IconButton icon="step" label="One step" disabled={watching.isOver} onClick={pauseAnd(() => watching.step())} />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => (speed.value = Number(currentTarget.value))}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {times}×
          </option>
        ))}
      </select>
    </>
  );
}

function StageMap({ editor, facts }: Props) {
  const [watching, made] = [editor.watching.value, editor.drafting.made.value];
  // Paint that no level meets must still be there to be erased.
  const blank = useMemo(() => {
    const [width, height] = facts.size ?? [48, 48];
    return { width, height, cells: new Int32Array(width * height).fill(-1) };
  }, [facts]);
  const snapshot = watching ? watching.snapshot.value : made?.snapshot;
  return (
    <MapView
      editor={editor}
      facts={watching ? facts : (made?.facts ?? facts)}
      grid={snapshot ?? watching?.sketch.value ?? blank}
      snapshot={snapshot}
      canPaint={!watching}
    />
  );
}

export function Stage({ editor }: { editor: Editor }) {
  const { drafting } = editor;
  const [facts, watching, comparing] = [drafting.facts.value, editor.watching.value, editor.comparing.value];
  const fault = watching ? watching.fault.value : drafting.fault.value;
  const isBusy = drafting.busy.value;
  const isBare = drafting.past.value.length === 0 && Object.keys(drafting.design.value.paint).length === 0;
  return (
    <main class="py-stage" aria-busy={isBusy}>
      <header>
        <Tabs label="View" tabs={MODES} value={editor.mode} onChange={(mode) => editor.setMode(mode)} />
        {watching && <Transport editor={editor} watching={watching} />}
        {comparing && <SeedPages comparing={comparing} />}
        {editor.mode === 'paint' && (
          <p>{isBusy ? 'Generating…' : isBare && !fault && 'Drag on the map to paint. The level follows.'}</p>
        )}
      </header>
      {facts && comparing ? (
        <div class="py-seeds py-scroll">
          {comparing.trials.value.map((trial) => (
            <SeedCard key={trial.design.seed} editor={editor} facts={facts} trial={trial} />
          ))}
        </div>
      ) : facts ? (
        <StageMap key={editor.id.value} editor={editor} facts={facts} />
      ) : (
        <div class="py-map" />
      )}
      {fault && !comparing && (
        <div class="py-fault py-panel">
          <p role="alert">
            <b>{fault.isUnsolvable ? 'No level meets this.' : fault.line ? `Line ${fault.line}:` : ''}</b>{' '}
            {fault.message}
          </p>
          {/no file|no such file/i.test(fault.message) && (
            <OpenButton accept={EDITOR_ENDINGS} onFiles={(files) => editor.openFiles(files)}>
              Choose the files…
            </OpenButton>
          )}
          {drafting.past.value.length > 0 && (
            <button type="button" class="py-button" onClick={() => editor.travel('undo')}>
              Take it back
            </button>
          )}
          {editor.panel.value !== 'rules' && (
            <button type="button" class="py-button" onClick={() => (editor.panel.value = 'rules')}>
              See the rules
            </button>
          )}
        </div>
      )}
    </main>
  );
}
