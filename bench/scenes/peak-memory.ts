// Run in a process of its own, since a process's peak never comes down. Prints how far loading a map raises it.
import { readFileSync } from 'node:fs';
import { roomMap } from '../../test/support/bsp-writer.ts';
import { loadWholeMap } from './load-map.ts';

await loadWholeMap(roomMap());
const bytes = readFileSync(process.argv[2]);
globalThis.gc();
const before = process.memoryUsage.rss();
await loadWholeMap(bytes);
console.log(process.resourceUsage().maxRSS * 1024 - before);
