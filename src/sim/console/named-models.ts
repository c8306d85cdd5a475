import { heldName } from '../../world/model-name.ts';
import { modelEnding } from '../../world/registries.ts';
import { splitLine } from './console.ts';

/** The models in files that a console line would use. A host has the catalog `require` each before it runs the line. */
export function modelsNamedIn(line: string): string[] {
  return splitLine(line).flatMap((statement) => {
    const [, command, name] = /^(spawn|viewmodel|playermodel) "?([^"]+)"?$/i.exec(statement) ?? [];
    if (!command || !modelEnding(name)) return [];
    return command.toLowerCase() === 'viewmodel' ? heldName(name) : name;
  });
}
