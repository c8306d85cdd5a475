import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Real public files with expected facts. They are read in place and are no part of the project. */
export const corpusRoot = resolve(
  process.env.PROPYARD_CORPUS ?? fileURLToPath(new URL('../../../shared/corpus', import.meta.url)),
);

export const hasCorpus = existsSync(join(corpusRoot, 'source', 'expected.json'));

export const sourcePath = (...parts) => join(corpusRoot, 'source', ...parts);

/** Empty tables where there is no corpus, so that test files can still be collected. */
export const expectedSource = hasCorpus
  ? JSON.parse(readFileSync(sourcePath('expected.json'), 'utf8'))
  : { maps: {}, vtf: {}, mdl: {}, archives: {}, rejects: {} };
