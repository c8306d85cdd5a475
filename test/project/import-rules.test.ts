import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const root = fileURLToPath(new URL('../../', import.meta.url));
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const importing = (path) => `import { a } from '${path}';\n\nexport const b = a;\n`;

const FAULTS = {
  'core/up.ts': importing('../sim/state.ts'),
  'sdf/beside.ts': importing('../generate/wfc.ts'),
  'sim/deep/up.ts': importing('../../layers/blocks/index.ts'),
  'sim/type.ts': "import type { A } from '../engine/index.ts';\n\nexport type B = A;\n",
  'sim/three.ts': importing('three'),
  'sim/sin.ts': 'export const a = Math.sin(1);\n',
  'sim/random.ts': 'export const a = Math.random();\n',
  'sim/clock.ts': 'export const a = Date.now();\n',
  'world/dom.ts': 'export const a = document.title;\n',
  'world/rapier.ts': importing('@dimforge/rapier3d-deterministic-compat'),
  'layers/source/other-kind.ts': importing('../blocks/index.ts'),
  'layers/blocks/drawing.ts': importing('../../render/index.ts'),
  'engine/lazy.ts': "export const a = import('../render/index.ts');\n",
  'engine/node.ts': importing('node:fs/promises'),
  'app/node.ts': importing('node:path'),
  'cli/app.ts': importing('../app/index.ts'),
};
const ALLOWED = {
  'sim/down.ts': importing('../world/world.ts'),
  'sim/exact.ts': 'export const a = Math.sqrt(2);\n',
  'layers/source/view/three.ts': importing('three'),
  'server/node.ts': importing('node:fs/promises'),
};

test('the linter catches each planted breach of the layout, and nothing else', () => {
  const folder = mkdtempSync(join(tmpdir(), 'propyard-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, 'biome.json'), join(folder, 'biome.json'));
  for (const [path, text] of Object.entries({ ...FAULTS, ...ALLOWED })) {
    mkdirSync(dirname(join(folder, 'src', path)), { recursive: true });
    writeFileSync(join(folder, 'src', path), text);
  }
  const args = [biome, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', 'src'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const caught = [...stdout.replaceAll('\\', '/').matchAll(/Restricted\w+,file=[^,]*?src\/([^,]+)/g)].map(
    ([, path]) => path,
  );
  expect([...new Set(caught)].sort()).toEqual(Object.keys(FAULTS).sort());
});

test('every folder under src has import rules', () => {
  const { overrides } = JSON.parse(readFileSync(join(root, 'biome.json'), 'utf8'));
  const ruled = overrides
    .filter(({ linter }) => linter?.rules.style?.noRestrictedImports)
    .flatMap(({ includes }) => includes);
  const folders = [
    ...readdirSync(join(root, 'src')).filter((name) => name !== 'layers'),
    ...readdirSync(join(root, 'src', 'layers')).map((kind) => `layers/${kind}`),
  ];
  expect(folders.filter((name) => !ruled.includes(`src/${name}/**`))).toEqual([]);
});
