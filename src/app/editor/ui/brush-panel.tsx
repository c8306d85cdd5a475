import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TileType } from '../../../generate/level.ts';
import { colorOfTile } from '../../../generate/level-picture.ts';
import { capitalize, Slider } from '../../ui/fields.tsx';
import { PAINT_STEPS } from '../brush.ts';
import type { RulesFacts } from '../design.ts';
import { colorOfLayer, colorOfMarker } from '../draw/colors.ts';
import { artOf } from '../draw/tiles.ts';
import type { Editor } from '../editor.ts';
import { LARGEST_BRUSH } from '../painting.ts';
import { IconButton } from './controls.tsx';

const MOST_SWATCHES = 300;
const SWATCH = 32;

const USUAL_EFFECTS = new Map([
  ['entry', 'The run starts in this paint.'],
  ['exit', 'The run ends in this paint.'],
  ['story', 'The story is told in this paint.'],
]);

function effectOf(layer: string, { types }: RulesFacts): string {
  const listed = (sign: number) => {
    const names = [
      ...new Set(types.filter(({ paint }) => paint[layer] * sign > 0).map(({ marker, name }) => marker ?? name)),
    ];
    return names.slice(0, 4).join(', ') + (names.length > 4 ? ` and ${names.length - 4} more` : '');
  };
  const words = [
    USUAL_EFFECTS.get(layer),
    listed(1) && `Attracts: ${listed(1)}.`,
    listed(-1) && `Repels: ${listed(-1)}.`,
  ];
  return words.filter(Boolean).join(' ') || `No tile heeds this yet. In the rules, give one “paint: { ${layer}: 1 }”.`;
}

function Swatch({ type, facts }: { type: TileType; facts: RulesFacts }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current!.getContext('2d')!;
    const art = artOf(type, facts);
    pen.fillStyle = art ? '#171c26' : colorOfTile(type, facts.types);
    pen.fillRect(0, 0, SWATCH, SWATCH);
    pen.imageSmoothingEnabled = false;
    if (art) pen.drawImage(art, 0, 0, SWATCH, SWATCH);
    if (type.marker === undefined) return;
    pen.fillStyle = colorOfMarker(type.marker);
    pen.beginPath();
    pen.arc(SWATCH / 2, SWATCH / 2, SWATCH / 3.5, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }, [type]);
  return <canvas ref={canvas} width={SWATCH} height={SWATCH} />;
}

function Tiles({ editor: { painting }, facts }: { editor: Editor; facts: RulesFacts }) {
  const [search, setSearch] = useState('');
  const isMany = facts.types.length > 12;
  const found = facts.types.filter(({ name }) => !isMany || name.toLowerCase().includes(search));
  const inHand = painting.tileInHand;
  return (
    <>
      {isMany && (
        <input
          type="search"
          aria-label="Search the tiles"
          placeholder={`Search ${facts.types.length} tiles`}
          onInput={({ currentTarget }) => setSearch(currentTarget.value.trim().toLowerCase())}
        />
      )}
      <fieldset class={isMany ? 'py-palette py-scroll' : 'py-layers'} aria-label="Tile">
        {found.slice(0, MOST_SWATCHES).map((type) => (
          <button
            key={type.name}
            type="button"
            title={type.name}
            aria-label={type.name}
            aria-pressed={type.name === inHand}
            onClick={() => (painting.tile.value = type.name)}
          >
            <Swatch type={type} facts={facts} />
            {!isMany && <span>{type.name}</span>}
          </button>
        ))}
      </fieldset>
      <p>
        Pins <b>{inHand}</b> for every seed. Alt-click takes up a tile from the map.
      </p>
    </>
  );
}

function Layers({ editor: { painting }, facts }: { editor: Editor; facts: RulesFacts }) {
  const { size, strength, layerInHand } = painting;
  return (
    <>
      <fieldset class="py-layers" aria-label="Paint layer">
        {facts.layers.map((layer, index) => (
          <button key={layer} type="button" aria-pressed={layer === layerInHand} onClick={() => painting.choose(layer)}>
            <i style={{ background: colorOfLayer(layer, facts.layers) }} />
            <span>{capitalize(layer)}</span>
            {index < 9 && <kbd>{index + 1}</kbd>}
          </button>
        ))}
      </fieldset>
      <p>{effectOf(layerInHand, facts)}</p>
      <div class="py-sliders">
        <Slider
          label="Size"
          value={size.value}
          min={1}
          max={LARGEST_BRUSH}
          step={2}
          onChange={(to) => (size.value = to)}
        />
        <Slider
          label="Strength"
          value={strength.value}
          min={1}
          max={PAINT_STEPS}
          step={1}
          text={`${Math.round((100 * strength.value) / PAINT_STEPS)}%`}
          onChange={(to) => (strength.value = to)}
        />
      </div>
    </>
  );
}

export function BrushPanel({ editor }: { editor: Editor }) {
  const { painting, drafting } = editor;
  const { tool, erases } = painting;
  const facts = drafting.facts.value;
  const isPin = tool.value === 'pin';
  const isBare = isPin
    ? drafting.design.value.pins.length === 0
    : !Array.from(painting.paintOf(painting.layerInHand)?.values ?? []).some(Boolean);
  return (
    <section class="py-brushes py-scroll" aria-label="Brushes">
      <div class="py-pens">
        <IconButton icon="brush" label="Brush" keys="B" pressed={!isPin} onClick={() => (tool.value = 'brush')}>
          Brush
        </IconButton>
        <IconButton icon="pin" label="Pin" keys="T" pressed={isPin} onClick={() => (tool.value = 'pin')}>
          Pin
        </IconButton>
        <IconButton
          icon="erase"
          label="Erase"
          keys="E"
          pressed={erases.value}
          onClick={() => (erases.value = !erases.value)}
        >
          Erase
        </IconButton>
      </div>
      {facts && (isPin ? <Tiles editor={editor} facts={facts} /> : <Layers editor={editor} facts={facts} />)}
      {facts && (
        <button type="button" class="py-button" disabled={isBare} onClick={() => painting.clear()}>
          {isPin ? 'Remove all pins' : `Clear ${painting.layerInHand}`}
        </button>
      )}
      <dl class="py-shortcuts">
        {[
          ['Right-drag', 'erase'],
          ['Shift-drag', 'move the map'],
          ['[ ]', 'brush size'],
          ['N', 'next seed'],
          ['P', 'play, and come back'],
        ].map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
