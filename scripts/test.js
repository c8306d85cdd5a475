// Every check, from a fresh clone. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { installIfStale } from './install.js';
import { run, runTool } from './tools.js';

function isRootOnDebian() {
  const release = '/etc/os-release';
  return process.getuid?.() === 0 && existsSync(release) && /^ID="?debian"?$/m.test(readFileSync(release, 'utf8'));
}

function installFromDebian(...packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...packages], { env });
}

async function installChromiumIfMissing() {
  const { findChromium } = await import('../dist/cli/chromium.js');
  if (findChromium()) return;
  console.error('Installing Chromium for the browser tests…');
  if (isRootOnDebian()) {
    installFromDebian('chromium', 'fonts-liberation');
  } else {
    runTool('playwright-core', 'playwright-core', ['install', '--no-shell', 'chromium']);
  }
}

function installRedisIfMissing() {
  if (!spawnSync('redis-server', ['--version']).error) return;
  if (!isRootOnDebian())
    return console.error('redis-server is not installed, so the test of shared rooms will be skipped.');
  console.error('Installing Redis for the tests of shared rooms…');
  installFromDebian('redis-server');
}

installIfStale();
runTool('@biomejs/biome', 'biome', ['check', '--error-on-warnings']);
runTool('typescript', 'tsc', ['--noEmit']);
run(process.execPath, ['scripts/build.js']);
await installChromiumIfMissing().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
installRedisIfMissing();
runTool('vitest', 'vitest', ['run', ...process.argv.slice(2)]);
