import { corpusRoot, hasCorpus } from './corpus.ts';

/** Runs once before all tests, so that skipped corpus tests never go unnoticed. */
export default function announceMissingCorpus() {
  if (hasCorpus) return;
  const where = `There is no corpus of real files at ${corpusRoot} (set PROPYARD_CORPUS to use another place)`;
  if (process.env.PROPYARD_REQUIRE_CORPUS) throw new Error(`${where}, and PROPYARD_REQUIRE_CORPUS is set.`);
  console.warn(`\nNotice: ${where}. The tests that read it are skipped.\n`);
}
