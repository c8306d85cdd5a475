// npm run fuzz -- [--target NAME,...] [--seed N] [--seconds N] [--cases N] [--show FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeUnknown } from '../../src/core/suggest.ts';
import { createSandbox } from './sandbox.ts';
import { TARGETS } from './targets/index.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { target: text, seed: text, seconds: text, cases: text, cap: text, show: text },
});
const targets = values.target?.split(',') ?? Object.keys(TARGETS);
const [first, seconds, cases] = [values.seed ?? Date.now() % 1e9, values.seconds ?? 600, values.cases ?? Infinity].map(
  Number,
);
const unknown = targets.find((target) => !Object.hasOwn(TARGETS, target));
if (unknown !== undefined || [first, seconds, cases].some(Number.isNaN)) {
  console.error(
    unknown === undefined
      ? 'Give numbers for --seed, --seconds and --cases.'
      : describeUnknown('target', unknown, Object.keys(TARGETS)),
  );
  process.exit(2);
}

if (values.show) {
  const { runCase } = await import('./run-case.ts');
  await runCase(targets[0], first, (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(values.show, path)), { recursive: true });
      writeFileSync(join(values.show, path), content);
    }
  });
  process.exit(0);
}

const sandbox = createSandbox(values.cap ? { seconds: Number(values.cap) } : {});
const seen = new Set();
const total = { result: 0, refused: 0, fault: 0 };
console.log(`Seeds from ${first}.`);
for (const target of targets) {
  const counts = { result: 0, refused: 0, fault: 0 };
  const plain = await sandbox.call('run-case.ts', 'runSamples', target);
  if (plain.outcome !== 'result') {
    console.log(`${target}: an undamaged sample is not read. ${plain.message}`);
    total.fault++;
    continue;
  }
  const end = performance.now() + (seconds * 1000) / targets.length;
  for (let seed = first; seed < first + cases && performance.now() < end; seed++) {
    const { outcome, message } = await sandbox.call('run-case.ts', 'runCase', target, seed);
    counts[outcome]++;
    total[outcome]++;
    if (outcome !== 'fault') continue;
    // One report for each place that throws.
    const place = /\bsrc\/\S+|its save: .*/.exec(message)?.[0].replace(/\[\d+]/g, '') ?? `${target} ${seed}`;
    if (seen.size < seen.add(place).size) console.log(`FAULT --target ${target} --seed ${seed}\n${message}`);
  }
  console.log(`${target.padEnd(12)} ${counts.result} read, ${counts.refused} refused, ${counts.fault} faults`);
}
sandbox.close();
console.log(`${total.result + total.refused + total.fault} cases, ${total.fault} faults.`);
if (total.fault > 0) console.log("Add --show FOLDER to a fault's options to run it alone and keep its files.");
process.exitCode = total.fault > 0 ? 1 : 0;
