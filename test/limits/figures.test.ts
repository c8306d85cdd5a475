import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** By the start of a row of docs/limits.md: the constants that it gives, in order, each after its file or in the last. */
const FIGURES = {
  'A YAML file:': 'core/limits:documentBytes, documentTokens',
  'YAML aliases': 'core/limits:documentAliases',
  'Nesting in': 'core/limits:nesting',
  'Other JSON:': 'core/limits:jsonValues, jsonGroups',
  'An XML': 'core/xml:bytes, parts',
  'A PNG': 'core/limits:pictureBytes',
  'Pixels in a PNG': 'core/png:MOST_PNG_PIXELS, assets/pictures:MOST_PICTURE_PIXELS',
  'Scans in': 'assets/pictures:MOST_JPEG_SCANS',
  'What bzip2,': 'core/limits:swelling, anySwellingBytes',
  'A coordinate |': 'core/limits:coordinate',
  'Layers |': 'core/limits:layers',
  'Props |': 'core/limits:props',
  'Constraints and': 'core/limits:attachments',
  'Entities |': 'core/limits:entities',
  'Inputs waiting': 'core/limits:signals',
  'Connections of': 'world/entity-definition:MOST_CONNECTIONS, sim/entities/signals:MOST_WIRES',
  'A chain': 'sim/entities/entity-table:DEEPEST_PARENT',
  'Steps of': 'core/limits:undoSteps',
  'A console': 'core/limits:consoleLine',
  'A script': 'core/limits:scriptTicks',
  'A camera': 'engine/camera-path:MOST_FRAMES',
  'A save': 'core/limits:saveBytes',
  'A recording': 'core/limits:replayBytes, net/replay/format:MOST_RECORDS',
  'Weapons |': 'world/weapon-definition:MOST_WEAPONS',
  'Projectiles in': 'sim/weapons/combat-state:MOST_PROJECTILES',
  'The radius': 'world/weapon-definition:WIDEST_BLAST, WIDEST_CRATER',
  'Bots |': 'sim/bots/bot-state:MOST_BOTS',
  'Places from': 'sim/bots/bot-game:MOST_PLACES',
  'Pickups made': 'sim/entities/loose-pickups:MOST_PICKUPS',
  "A game's": 'world/look-definition:MOST_OF_A_KIND, world/load-look:MOST_SOUND_MEGABYTES',
  'Blocks in': 'layers/blocks/schema:blocks',
  'Steps in': 'layers/blocks/schema:steps',
  'Ladders in': 'layers/blocks/schema:ladders, ladderHeight',
  'Thickness |': 'layers/blocks/schema:thickness',
  'A map,': 'core/limits:mapBytes',
  'Faces; brush': "layers/source/map-limits:faces, 'brush sides'",
  "A map's vertices;": "layers/source/map-limits:vertices, triangles, 'triangles under overlays'",
  'Nodes and': "layers/source/map-limits:'nodes and brushes in its trees'",
  'Entities, brushes,': 'layers/source/formats/lump:MOST_RECORDS',
  "The entities'": 'layers/source/formats/entities:GREATEST_ENTITY_BYTES',
  'Decals |': 'layers/source/picture/decals:MOST_DECALS',
  'A coordinate in': 'layers/source/formats/lump:GREATEST_COORDINATE',
  "A texture's": 'layers/source/formats/vtf:GREATEST_SIDE, MOST_FRAMES',
  'A material': 'layers/source/formats/vmt:GREATEST_BYTES, layers/source/material-library:DEEPEST_PATCH',
  'KeyValues text:': 'layers/source/formats/key-values:MOST_PAIRS, DEEPEST_NESTING',
  'A sound': 'layers/source/entities/sounds:MOST_SOUND_BYTES, MOST_SCRIPTS',
  'Each file': 'layers/source/formats/mdl-bytes:fileMegabytes',
  'Bones |': 'assets/rig:MOST_BONES',
  "A model's": 'layers/source/formats/mdl-bytes:vertices, triangles',
  'Meshes, strip': 'layers/source/formats/mdl-bytes:records',
  'Textures, skins': 'layers/source/formats/phy:MOST_SOLIDS',
  'Include models,': 'layers/source/formats/mdl-bytes:includes',
  'Files in': 'core/limits:archiveFiles, zipFiles',
  'The list': 'layers/source/formats/vpk:GREATEST_TREE_BYTES, layers/source/formats/gma:GREATEST_INDEX_BYTES',
  'A name in': 'layers/source/formats/vpk:LONGEST_NAME',
  'Folders in': 'layers/source/mounts/archives:MOST_ZIP_ROOTS',
  'gameinfo.txt, or': 'layers/source/formats/gameinfo:GREATEST_BYTES, MOST_SEARCH_PATHS',
  'Your own': 'layers/voxel/options:MOST_BLOCKS, layers/voxel/types/block-table:MOST_TYPES',
  'A voxel':
    'layers/voxel/formats/voxel-file:MOST_FILE_BYTES, MOST_FILE_CELLS, layers/voxel/cells/sparse-grid:MOST_CHUNKS',
  'A `.vox`': 'layers/voxel/formats/vox:MOST_VISITS, DEEPEST_SCENE',
  'A Minecraft': 'layers/voxel/formats/nbt-bounds:MOST_TAGS, DEEPEST_TAG, layers/voxel/formats/schematics:MOST_STATES',
  'Cells that': 'layers/voxel/place-structures:MOST_PLACED',
  'One `fill`': 'core/limits:editCells, editSide',
  'A prop made': 'world/block-grid:MOST_PROP_BLOCKS, MOST_PROP_SIDE',
  'A selection': 'layers/voxel/export-structure:MOST_CELLS, LONGEST_SIDE',
  'An export': 'layers/voxel/region-meshes:MOST_CELLS',
  'Edited cells': 'layers/voxel/saved-edits:MOST_EDITS',
  "A prop's file;": 'assets/gltf/limits:megabytes, layers/gltf/scene:megabytes',
  'Numbers in': 'assets/gltf/limits:numbers',
  'Nodes, meshes,': 'assets/gltf/limits:objects',
  "A prop's triangles,": 'assets/gltf/limits:triangles, vertices, materials',
  "A level's": 'layers/gltf/scene:triangles, vertices, materials',
  'Pixels in an': 'assets/gltf/limits:imagePixels, allImagePixels',
  'The side': 'assets/gltf/limits:textureSide, layers/gltf/scene:textureSide',
  'An avatar': 'assets/rig:MOST_BONES, assets/gltf/read-puppet:MOST_NODES, MOST_KEY_NUMBERS',
  "A shape's nodes;": 'sdf/tree:nodes, depth',
  'Operations, with': 'sdf/tree:operations',
  'Parameters |': 'sdf/tree:parameters',
  'Any number': 'sdf/tree:magnitude',
  'Slope |': 'sdf/tree:slope',
  "A shape's textures": 'sdf/tree:textures, textureSide',
  "A mesh's": 'sdf/tree:resolution, vertices',
  'Cells along': 'layers/sdf/layer:MOST_CELLS',
  'Strokes in': 'layers/sdf/strokes:MOST_STROKES, world/clay:LARGEST_STROKE, layers/sdf/strokes:FURTHEST_STROKE',
  'Slimes |': 'sim/goo/goo-state:slimes',
  'Drips and': 'sim/goo/goo-state:drips, smoke, snow, beams',
  'A level or': 'generate/rules/rules-schema:LONGEST_SIDE, layers/level/space:MOST_CELLS',
  'A grid;': 'generate/wfc/solver:MOST_CELLS, generate/wfc/tile-rules:MOST_TILES, generate/wfc/solver:MOST_BITS',
  'Windows in': 'generate/wfc/patterns:MOST_WINDOWS',
  'A graph': 'generate/layouts/section-graph:MOST_NODES',
  'An L-system': 'generate/recipes/l-system:MOST_SYMBOLS',
  'A Tiled or': 'core/xml:bytes',
  'Cells in': 'generate/maps/tile-map:MOST_LAYER_CELLS, generate/maps/stacks:MOST_STACKS',
  "A Tiled map's": 'generate/maps/read-tiled:MOST_LAYERS, MOST_DEPTH, MOST_TILESETS, MOST_OBJECTS',
  'Properties of': 'generate/maps/tiled-schema:MOST_PROPERTIES',
  'Pixels of': 'generate/maps/load-art:MOST_PIXELS',
  'A level in': 'app/editor/packing:MOST_PACKED_CHARS, MOST_UNPACKED_BYTES',
  "A client's": 'net/protocol:messageBytes, commandsInMessage, linesInCommand',
  'Commands that': 'net/host/inbox:MOST_WAITING',
  'A name;': 'net/protocol:nickLength, chatLength',
  'A request': 'server/rooms/routes:MOST_BODY_BYTES',
  'What waits': 'server/rooms/world-room:MOST_UNSENT_BYTES',
  'Rooms on': 'server/rooms/matchmaking:MOST_SAVED_ROOMS',
  'A welcome,': 'core/limits:saveBytes',
  'A snapshot': 'net/wire/values:DEEPEST, net/wire/words:MOST_WORDS, net/guest/feed-reader:MOST_SLOTS',
};

/** From the source text, since most are not exported. */
function figureOf(file, name) {
  const [, written] = new RegExp(`(?<!\\w)${name}(?: =|:) (\\d[\\d_.e *]*(?:MEGABYTE)?)`).exec(read(`src/${file}.ts`));
  const factors = written
    .replaceAll('_', '')
    .replace('MEGABYTE', 2 ** 20)
    .split('*');
  const value = factors.reduce((product, factor) => product * factor, 1);
  return (/bytes/i.test(name) && value >= 2 ** 20 ? value / 2 ** 20 : value).toLocaleString('en');
}

test("docs/limits.md has the code's figures", () => {
  const rows = read('docs/limits.md').split('\n');
  for (const [start, constants] of Object.entries(FIGURES)) {
    let file;
    const figures = constants.split(', ').map((constant) => {
      const [name, own = file] = constant.split(':').reverse();
      file = own;
      return figureOf(file, name);
    });
    const [, , cell] = rows.find((row) => row.startsWith(`| ${start}`)).split('|');
    expect(cell, start).toMatch(new RegExp(figures.map((figure) => `(?<![\\d,])${figure}(?!,?\\d)`).join('.*')));
  }
});
