// Writes api-report.md: every export of every entry point, and the types that they mention, from the built declarations.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from './tools.js';

const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:function|const|class|interface|type) (\w+)/;
const LINK = /^(import|export)(?: type)? \{(.*)\} from '(.*)';$/s;

const modules = new Map();

/** The compiler starts each statement in the first column, and indents the rest. */
function readModule(file) {
  if (modules.has(file)) return modules.get(file);
  const text = readFileSync(file, 'utf8').replace(/^\s*\/\*\*.*?\*\/\n|^\s*#private;\n/gms, '');
  const module = { declared: new Map(), linked: new Map(), exported: [] };
  for (const statement of text.split(/\n(?=[a-z])/).map((part) => part.trim())) {
    const [, way, names, from] = LINK.exec(statement) ?? [];
    for (const item of names?.split(',').filter((part) => part.trim()) ?? []) {
      const [name, alias = name] = item
        .trim()
        .replace(/^type /, '')
        .split(' as ');
      if (from.startsWith('.'))
        module.linked.set(alias, [join(dirname(file), from.replace(/\.[jt]sx?$/, '.d.ts')), name]);
      if (way === 'export') module.exported.push(alias);
    }
    const name = DECLARATION.exec(statement)?.[1];
    if (!name) continue;
    const earlier = module.declared.get(name) ?? [];
    module.declared.set(name, [...earlier, statement.replace(/^(export )?(declare )?/, '')]);
    if (statement.startsWith('export') && earlier.length === 0) module.exported.push(name);
  }
  modules.set(file, module);
  return module;
}

function find(file, name) {
  const { declared, linked } = readModule(file);
  if (declared.has(name)) return { file, name, text: declared.get(name).join('\n') };
  return linked.has(name) ? find(...linked.get(name)) : undefined;
}

export function apiReport() {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const shown = new Map();
  const show = (found) => {
    // What a file may hold is in schemas/, in a form that can be read.
    const isSchema = /^const \w+: z\./.test(found.text);
    const key = `${found.name} ${relative(join(root, 'dist'), found.file).replaceAll(sep, '/')}`;
    if (shown.has(key)) return;
    shown.set(key, isSchema ? `const ${found.name}: Schema;` : found.text);
    const words = isSchema ? [] : found.text.replace(/'[^']*'|"[^"]*"|\w+\??:/g, '').match(/\w+/g);
    for (const mentioned of [...new Set(words)].flatMap((word) => find(found.file, word) ?? [])) show(mentioned);
  };
  const entries = Object.entries(exports).flatMap(([entry, target]) => {
    if (!target.endsWith('.js')) return [];
    const file = join(root, target.replace(/\.js$/, '.d.ts'));
    const names = readModule(file).exported.toSorted();
    for (const name of names) show(find(file, name));
    return `## propyard${entry.slice(1)}\n\n${names.map((name) => `- ${name}`).join('\n')}\n`;
  });
  const declarations = [...shown].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, text]) => text);
  const heading = '# API report\n\nMade by `npm run api`. A change here is a change to what programs rely on.\n';
  return [heading, ...entries, `## Declarations\n\n\`\`\`ts\n${declarations.join('\n')}\n\`\`\`\n`].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(join(root, 'api-report.md'), apiReport());
