import { checkTree } from '../check.ts';
import type { ShapeNode } from '../tree.ts';
import { emitShape } from './emit.ts';
import { type Program, record, step, type Term } from './program.ts';

/** What differs between JavaScript and GLSL. */
export interface Dialect {
  /** Comes before `min`, `sqrt` and the like. */
  math: string;
  declare: string;
  number(value: number): string;
  input(axis: number): string;
  uniform(index: number): string;
  texel(index: string): string;
  output(index: number, value: string): string;
}

const SIGNS: Partial<Record<string, string>> = { add: '+', sub: '-', mul: '*', div: '/' };

/** The distance or the colour, with parameters left as uniforms. */
export function recordShape(root: ShapeNode, result: 'distance' | 'color'): Program {
  const names = checkTree(root).map(({ name }) => name);
  return record(() => {
    const point = [0, 1, 2].map((axis) => step('input', [], axis));
    const withColor = result === 'color';
    const sample = emitShape(root, point, {
      withColor,
      parameter: ({ name }) => step('uniform', [], names.indexOf(name)),
    });
    return withColor ? sample.slice(1) : sample;
  });
}

/** The body of a function. */
export function printProgram({ steps, registers }: Program, dialect: Dialect): string {
  const name = (term: Term) => (typeof term === 'number' ? `(${dialect.number(term)})` : `r${term.register}`);
  const lines = steps.map(({ operation, terms, index, register }) => {
    const names = terms.map(name);
    const [a, b, c, d] = names;
    const assign = (value: string) => `r${register} = ${value};`;
    switch (operation) {
      case 'output':
        return dialect.output(index, a);
      case 'input':
      case 'uniform':
        return assign(dialect[operation](index));
      case 'texel':
        return assign(dialect.texel(a));
      case 'neg':
        return assign(`-${a}`);
      case 'pick':
        return assign(`${a} < ${b} ? ${c} : ${d}`);
      default:
        return assign(SIGNS[operation] ? `${a} ${SIGNS[operation]} ${b}` : `${dialect.math}${operation}(${names})`);
    }
  });
  const variables = Array.from({ length: registers + 1 }, (_, register) => `r${register}`);
  return [`${dialect.declare} ${variables.join(', ')};`, ...lines].map((line) => `  ${line}\n`).join('');
}
