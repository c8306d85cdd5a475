import { writePng } from '../../src/core/png.ts';

/** A row of 2 × 2 tiles. Each pixel's red is its tile's id, and its green is its place in the tile. */
export function sheetPng(tiles, margin = 0) {
  const [width, height] = [margin + tiles * (2 + margin), 2 + 2 * margin];
  const data = new Uint8Array(width * height * 4);
  for (let tile = 0; tile < tiles; tile++)
    for (let at = 0; at < 4; at++)
      data.set([tile, at, 0, 255], ((margin + (at >> 1)) * width + margin + tile * (2 + margin) + (at & 1)) * 4);
  return writePng({ width, height, data });
}

export const properties = (values) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => {
      const type = { boolean: 'bool', number: 'float', string: 'string' }[typeof value];
      return `<property name="${name}" type="${type}" value="${value}"/>`;
    })
    .join('')}</properties>`;

export const tsx = (inner = '', attributes = '') =>
  `<tileset ${attributes} name="Set" tilewidth="2" tileheight="2" tilecount="16" columns="16">
<image source="art/sheet.png" width="32" height="2"/>${inner}</tileset>`;

export const csvLayer = (name, rows, inner = '') =>
  `<layer name="${name}" width="${rows[0].length}" height="${rows.length}">${inner}<data encoding="csv">${rows.join(',\n')}</data></layer>`;

export const tmx = (width, height, inner, tileset = tsx('', 'firstgid="1"'), attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="${width}" height="${height}" tilewidth="2" tileheight="2" ${attributes}>
${tileset}
${inner}
</map>`;

/** A level from rows in which # is a wall, with an auto-layer that stacks two tiles on each wall. */
export function ldtkLevel(identifier, rows, entities = []) {
  const [width, cells] = [rows[0].length, [...rows.join('')]];
  const size = { __cWid: width, __cHei: rows.length, __gridSize: 2 };
  const autoLayerTiles = cells.flatMap((char, at) => {
    const px = [(at % width) * 2, Math.floor(at / width) * 2];
    const isTop = cells[at - width] === '.';
    return char === '#' ? [{ px, src: [2, 0], f: 0 }, ...(isTop ? [{ px, src: [6, 0], f: 1 }] : [])] : [];
  });
  const entityInstances = entities.map(([name, x, y, fields = {}]) => ({
    __identifier: name,
    __pivot: [0.5, 1],
    px: [x * 2 + 1, y * 2 + 2],
    width: 2,
    height: 2,
    fieldInstances: Object.entries(fields).map(([key, value]) => ({ __identifier: key, __value: value })),
  }));
  const intGridCsv = cells.map((char) => '.#~'.indexOf(char));
  return {
    identifier,
    pxWid: width * 2,
    pxHei: rows.length * 2,
    externalRelPath: null,
    layerInstances: [
      { __identifier: 'Things', ...size, __tilesetDefUid: null, entityInstances },
      { __identifier: 'Land', ...size, __tilesetDefUid: 7, intGridCsv, autoLayerTiles },
    ],
  };
}

export function ldtkProject(content) {
  const intGridValues = ['walls', 'water'].map((identifier, at) => ({ value: at + 1, identifier, color: '#336699' }));
  const tileset = { uid: 7, identifier: 'Set', relPath: 'art/sheet.png', pxWid: 32, pxHei: 2, tileGridSize: 2 };
  const defs = { layers: [{ uid: 1, identifier: 'Land', intGridValues }], tilesets: [tileset] };
  return JSON.stringify({ jsonVersion: '1.5.3', defs, levels: [], ...content }, null, 1);
}
