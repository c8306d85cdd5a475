import { installIfStale } from './install.js';
import { run } from './tools.js';

installIfStale();
run(process.execPath, ['scripts/build.js']);

// npm moves to the project's folder, but paths in the arguments were typed where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'play');
await import('../dist/cli/main.js');
