import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { corpusRoot, hasCorpus } from '../test/support/corpus.ts';

const options = { json: { type: 'boolean' }, scale: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const known = readdirSync(new URL('./suites/', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const names = positionals.length > 0 ? positionals : known;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const unknown = names.find((name) => !known.includes(name));
if (unknown) refuse(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
const scale = values.scale === undefined ? undefined : Number(values.scale);
if (scale !== undefined && !(Number.isInteger(scale) && scale >= 2 && scale <= 10))
  refuse(`--scale takes a whole number from 2 to 10, not "${values.scale}".`);

if (names.length === 1) {
  const suite = await import(`./suites/${names[0]}.ts`);
  if (suite.needsCorpus && !hasCorpus) refuse(`${names[0]} needs the corpus at ${corpusRoot}; set PROPYARD_CORPUS.`);
  const figures = Object.entries((await (scale ? suite.runScaled?.(scale) : suite.run())) ?? {}).map(([key, value]) => [
    key,
    Number.isInteger(value) ? value : Number(value.toPrecision(4)),
  ]);
  if (figures.length === 0) console.error(`${names[0]} has nothing that can be made larger.`);
  if (values.json) console.log(JSON.stringify(Object.fromEntries(figures)));
  else console.log([names[0], ...figures.map(([key, value]) => `  ${key.padEnd(24)}${value}`)].join('\n'));
} else {
  // A process each, so that one benchmark's heap and compiled code cannot affect the next.
  for (const name of names) {
    const flags = [...(values.json ? ['--json'] : []), ...(scale ? [`--scale=${scale}`] : [])];
    const args = [...process.execArgv, fileURLToPath(import.meta.url), name, ...flags];
    const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
    process.exitCode ||= status ?? 1;
  }
}
