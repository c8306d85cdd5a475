import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../core/errors.ts';
import { type ParameterValues, SHAPE_LIMITS } from '../../sdf/tree.ts';
import { filesAround } from '../../server/confined-files.ts';
import { fileSource } from '../../server/disk.ts';
import { mountOption, wholeNumber } from '../options.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface MeshFlags {
  out: string;
  resolution?: number;
  set?: ParameterValues;
  mount?: string[];
}

function parseSetting(text: string, earlier: ParameterValues = {}): ParameterValues {
  const [, name, value] = /^\s*(.+?)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  if (Number.isFinite(Number(value))) return { ...earlier, [name]: Number(value) };
  throw new InvalidArgumentError('Give a name and a number, such as radius=0.5.');
}

async function mesh(file: string, { out, resolution, set = {}, mount }: MeshFlags): Promise<void> {
  const { MESH_FORMATS, meshShape, readShape, shapeParameters, writeMesh } = await import('../../sdf/index.ts');
  const format = MESH_FORMATS.find((ending) => extname(out).toLowerCase() === `.${ending}`);
  if (!format) throw new InputError('Its name should end in .glb, .stl or .obj.', { file: out });
  await checkWritable(out);
  const files = await filesAround(file, mount, {});
  const shape = await readShape(await fileSource(file), { files });
  try {
    for (const { name, min, max } of shapeParameters(shape)) {
      if (set[name] < min || set[name] > max) throw new InputError(`Set ${name} from ${min} to ${max}.`);
    }
    const result = meshShape(shape, { resolution, parameters: set });
    if (result.indices.length === 0) throw new InputError('This shape is empty, or too thin for this resolution.');
    await writeOutput(out, await writeMesh(result, format));
  } catch (error) {
    throw error instanceof InputError && !error.file ? new InputError(error.problem, { file }) : error;
  }
}

export function addMesh(program: Command): void {
  program
    .command('mesh')
    .description('write a shape as a closed mesh')
    .argument('<shape>', 'a shape file')
    .requiredOption('--out <file>', 'a .glb, binary .stl or .obj file')
    .option(
      '--resolution <cells>',
      'cells along its longest side; 128 by default',
      wholeNumber(2, SHAPE_LIMITS.resolution),
    )
    .option('--set <name=value>', "a parameter's value; repeatable", parseSetting)
    .addOption(mountOption())
    .action(mesh);
}
