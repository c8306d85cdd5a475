import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Cell } from '../brush.ts';
import type { RulesFacts, Snapshot } from '../design.ts';
import { colorOfLayer } from '../draw/colors.ts';
import { drawMarkers, drawPaint, drawPins, drawRoute } from '../draw/overlays.ts';
import { drawTiles, type Grid } from '../draw/tiles.ts';
import type { Editor } from '../editor.ts';
import { placement, WHOLE } from '../viewport.ts';
import { IconButton } from './controls.tsx';
import { MapInput, ZOOM_STEP } from './map-input.ts';

interface Props {
  editor: Editor;
  facts: RulesFacts;
  grid: Grid;
  /** The same as `grid`, when that is a finished level. */
  snapshot?: Snapshot;
  canPaint: boolean;
}

function describeCell({ x, y }: Cell, { facts, grid, snapshot }: Props): string | undefined {
  if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) return undefined;
  const cell = y * grid.width + x;
  const left = grid.options?.[cell] ? `${grid.options[cell]} choices left` : 'undecided';
  const markers = (snapshot?.markers ?? []).filter((marker) => marker.x === x && marker.y === y);
  const words = markers.map(({ kind, text, lock }) => (text ? `“${text}”` : lock ? `${kind}: ${lock}` : kind));
  return [...new Set([`${x}, ${y}`, facts.types[grid.cells[cell]]?.name ?? left, ...words])].join(' · ');
}

/** The level, with its paint, pins, route and markers. */
export function MapView(props: Props) {
  const { editor, facts, grid, snapshot, canPaint } = props;
  const { painting, drafting } = editor;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [input] = useState(() => new MapInput());
  const tiles = useMemo(() => drawTiles(grid, facts, snapshot ? 24 : 14), [grid, facts]);
  input.grid = grid;
  input.painting = canPaint ? painting : undefined;
  input.pick = ({ x, y }) => {
    painting.tile.value = facts.types[grid.cells[y * grid.width + x]]?.name;
    painting.tool.value = 'pin';
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        input.frame.value = { width, height };
      },
    );
    observer.observe(canvas.current!);
    // The map comes after the screen, whose first button would otherwise take Space and Enter.
    if (!document.activeElement?.matches('input, textarea, .py-tabs *')) canvas.current!.focus({ preventScroll: true });
    return () => {
      observer.disconnect();
      painting.end();
    };
  }, []);

  const [frame, view, cursor] = [input.frame.value, input.view.value, input.cursor.value];
  const isBrush = painting.tool.value === 'brush';
  const inHand = canPaint && isBrush ? painting.layerInHand : undefined;
  const layers = facts.layers.map((layer) => ({ layer, paint: painting.paintOf(layer) }));
  const { pins } = drafting.design.value;
  const [size, erases, step] = [painting.size.value, painting.erases.value, editor.routeStep.value];

  useLayoutEffect(() => {
    const element = canvas.current!;
    const [width, height] = [frame.width, frame.height].map((side) => Math.round(side * devicePixelRatio));
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    const pen = element.getContext('2d')!;
    const { cell, left, top } = placement(view, grid, frame);
    const pixel = 1 / cell;
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(cell, 0, 0, cell, left, top);
    pen.imageSmoothingEnabled = cell * devicePixelRatio < (1.5 * tiles.width) / grid.width;
    pen.drawImage(tiles, 0, 0, grid.width, grid.height);
    for (const { layer, paint } of layers)
      if (paint) drawPaint(pen, paint, colorOfLayer(layer, facts.layers), grid, pixel, layer === inHand);
    drawPins(pen, pins, pixel);
    if (snapshot) {
      drawRoute(pen, snapshot, pixel, step);
      drawMarkers(pen, snapshot, pixel);
    }
    if (cursor && canPaint) {
      pen.beginPath();
      if (isBrush && size > 1) pen.arc(cursor.x + 0.5, cursor.y + 0.5, size / 2, 0, 2 * Math.PI);
      else pen.rect(cursor.x, cursor.y, 1, 1);
      for (const [color, thickness] of [
        ['#11151caa', 4],
        ['#fff', 1.5],
      ] as const) {
        pen.strokeStyle = color;
        pen.lineWidth = thickness * pixel;
        pen.stroke();
        pen.setLineDash(erases ? [4 * pixel, 5 * pixel] : []);
      }
    }
    pen.restore();
  });

  const words = cursor && describeCell(cursor, props);
  return (
    <div class="py-map">
      <canvas
        ref={canvas}
        tabIndex={0}
        data-first={true}
        aria-label="The level. Arrow keys move the brush, and Space paints."
        onPointerDown={input.onPointerDown}
        onPointerMove={input.onPointerMove}
        onPointerUp={input.onPointerUp}
        onPointerCancel={input.onPointerUp}
        onPointerLeave={input.onPointerLeave}
        onWheel={input.onWheel}
        onKeyDown={input.onKeyDown}
        onKeyUp={input.onKeyUp}
        onBlur={() => painting.end()}
        onContextMenu={(event) => event.preventDefault()}
      />
      {words && <output class="py-map-cell">{words}</output>}
      <div class="py-map-zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => input.zoom(ZOOM_STEP)} />
        <IconButton
          icon="minus"
          label="Zoom out"
          disabled={view.zoom === 1}
          onClick={() => input.zoom(1 / ZOOM_STEP)}
        />
        <IconButton icon="fit" label="Show all" disabled={view.zoom === 1} onClick={() => (input.view.value = WHOLE)} />
      </div>
    </div>
  );
}
