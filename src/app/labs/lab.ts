import type { Pen } from './pen.ts';

export interface Range {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  unit: string;
}

export interface Choice {
  label: string;
  value: string;
  choices: readonly string[];
}

type Controls = Record<string, Range | Choice>;
type Values<Given extends Controls> = { [Key in keyof Given]: Given[Key]['value'] };

/** A picture with controls. */
export interface Scene<Given extends Controls = Controls, Data = unknown> {
  title: string;
  text: string;
  controls: Given;
  /** For work that has to wait, such as running a simulation. */
  measure?(values: Values<Given>): Promise<Data>;
  /** Gives the figures to show beside the picture, by label. */
  draw(pen: Pen, values: Values<Given>, data: Data): Record<string, string>;
}

export interface Question {
  text: string;
  answers: readonly string[];
  /** A place in `answers`. */
  right: number;
  why: string;
}

export interface Lab {
  /** The engine's functions that it runs. */
  uses: string;
  scenes: readonly Scene[];
  quiz: readonly Question[];
}

export const scene = <Given extends Controls, Data>(made: Scene<Given, Data>) => made as Scene;

export function range(label: string, value: number, min: number, max: number, step: number, unit = ''): Range {
  return { label, value, min, max, step, unit };
}

export const choice = (label: string, ...choices: string[]): Choice => ({ label, value: choices[0], choices });

export const sequence = (count: number) => Array.from({ length: count }, (_, n) => n);

/** Never `-0.00`. */
export const fixed = (value: number, digits = 2) => (Number(value.toFixed(digits)) + 0).toFixed(digits);
