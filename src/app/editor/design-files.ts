import { Document, isSeq, visit } from 'yaml';
import { InputError } from '../../core/errors.ts';
import { baseName, type FileSystem, memoryFiles } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import type { RulesFile } from '../../generate/rules/rules-schema.ts';
import { blankDesign, type Design, type Work } from './design.ts';
import { readDesign } from './design-file.ts';

/** What the editor's file picker offers. */
export const EDITOR_ENDINGS = '.yaml,.yml,.json,.tmx,.tmj,.tsx,.tsj,.tx,.tj,.ldtk,.ldtkl,.xml,.png,.jpg,.jpeg,.glb';

const RULES = /\.ya?ml$|\.rules\.json$/i;
/** What rules can learn from, the likeliest first. */
const EXAMPLES = [/\.(tmx|tmj|ldtk)$/i, /\.(tsx|tsj)$/i, /\.xml$/i, /\.png$/i];

/** Picked files have no folders, so `art/tiles.png` means the picked `tiles.png`. */
export function filesOf(files: Design['files']): FileSystem {
  const byName = memoryFiles(files);
  return { open: (path) => byName.open(baseName(path)), list: byName.list };
}

async function defaultRules(example: string, files: Design['files']): Promise<string> {
  const plain: RulesFile = {
    version: 1,
    generator: 'wfc',
    name: example.replace(/\.[^.]*$/, '').slice(0, 100) || 'level',
    from: example,
  };
  const { rulesForMap } = await import('../../generate/maps/index.ts');
  // A map that cannot be read gets plain rules, which then say what is wrong with it.
  const rules = /\.(png|xml)$/i.test(example) ? plain : await rulesForMap(example, filesOf(files)).catch(() => plain);
  const yaml = new Document({ ...rules, size: [32, 32] });
  visit(yaml, {
    Collection(_, node, path) {
      node.flow = isSeq(node) || path.length > 6;
    },
  });
  return yaml.toString({ lineWidth: 0 });
}

/**
 * What picked or dropped files mean: rules to open, an example to learn from, or more files for the present design.
 * `isLacking` says that the present rules could not be read, and so may be waiting for these.
 */
export async function workFromFiles(
  given: readonly File[],
  present: Design,
  isLacking: boolean,
): Promise<Work & { isNew: boolean }> {
  const rules = given.find(({ name }) => RULES.test(name));
  const files = Object.fromEntries(given.filter((file) => file !== rules).map((file) => [file.name, file]));
  if (rules) {
    if (rules.size > LIMITS.documentBytes)
      throw new InputError(`The file is over the limit of ${LIMITS.documentBytes} bytes.`, { file: rules.name });
    return { ...(await readDesign(await rules.text(), files)), isNew: true };
  }
  const names = Object.keys(files).sort();
  const [example] = EXAMPLES.flatMap((kind) => names.filter((name) => kind.test(name)));
  const isNamed = example !== undefined && present.text.toLowerCase().includes(example.toLowerCase());
  // A tileset or a picture that comes after its map belongs to that.
  const isPart = !EXAMPLES[0].test(example ?? '') && (isLacking || Object.keys(present.files).length > 0);
  if (example === undefined || isNamed || isPart)
    return { design: { ...present, files: { ...present.files, ...files } }, isNew: false };
  return { design: blankDesign(await defaultRules(example, files), files), isNew: true };
}
