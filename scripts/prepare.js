// npm runs this for a clone, which must be built, and when an installed copy is packed again, which has no sources.
import { existsSync } from 'node:fs';

if (existsSync(new URL('../src', import.meta.url))) await import('./build.js');
