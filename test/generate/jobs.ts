import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesSource } from '../../src/core/files.ts';
import { decodePng } from '../../src/core/png.ts';
import { readTilesetXml } from '../../src/generate/wfc/tileset-xml.ts';
import { corpusRoot } from '../support/corpus.ts';

export const wfcPath = (...parts) => join(corpusRoot, 'levels', 'wfc', ...parts);
export const hasSamples = existsSync(wfcPath('samples.xml'));
export const readSample = (name) => decodePng(readFileSync(wfcPath('samples', `${name}.png`)));
export const readTileset = (name, subset) =>
  readTilesetXml(bytesSource(name, readFileSync(wfcPath('tilesets', `${name}.xml`))), subset);

/** The attributes of each such element, read without our XML reader. */
export function elementsOf(text, name) {
  const live = text.replace(/<!--.*?-->/gs, '');
  return [...live.matchAll(new RegExp(`<${name} ([^>]*)>`, 'g'))].map(([, inside]) =>
    Object.fromEntries([...inside.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value])),
  );
}

export function listJobs() {
  const text = readFileSync(wfcPath('samples.xml'), 'utf8');
  const common = ({ name, size, periodic, heuristic }, usual) => ({
    name,
    width: Number(size ?? usual),
    height: Number(size ?? usual),
    periodic: periodic === 'True',
    order: { MRV: 'fewest', Scanline: 'scanline' }[heuristic],
  });
  return {
    overlapping: elementsOf(text, 'overlapping').map((job) => ({
      ...common(job, 48),
      n: Number(job.N),
      symmetry: Number(job.symmetry ?? 8),
      ground: job.ground === 'True',
      periodicInput: job.periodicInput !== 'False',
    })),
    tiled: elementsOf(text, 'simpletiled').map((job) => ({ ...common(job, 24), subset: job.subset })),
  };
}
