import { BUILT_IN_ASSEMBLIES } from '../assets/built-in-assemblies.ts';
import { BUILT_IN_MODELS } from '../assets/built-in-models.ts';
import type { Assembly, Listing, Model } from '../assets/model.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, normalizePath } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import { describeUnknown } from '../core/suggest.ts';
import { modelEnding, modelFormats } from './registries.ts';

/** What can be spawned in a world. */
export interface Catalog {
  /** Throws an `InputError` for a name that it does not know. */
  model(name: string): Model;
  assembly(name: string): Assembly | undefined;
  /** The models and assemblies for a spawn menu. */
  entries(): { name: string; listing: Listing }[];
}

/** The one spelling of a model's name, which may be a path. */
export const catalogName = normalizePath;

export class WorldCatalog implements Catalog {
  readonly #models = new Map(Object.entries(BUILT_IN_MODELS));
  readonly #assemblies = new Map(Object.entries(BUILT_IN_ASSEMBLIES));
  readonly #files: string[] = [];
  readonly #runJob: JobRunner;

  constructor(runJob: JobRunner) {
    this.#runJob = runJob;
    // What the cube looks like is what people type.
    this.addModel('crate', { ...BUILT_IN_MODELS.cube, listing: undefined });
  }

  /** The names of the models that came from files, as they were written. */
  get files(): readonly string[] {
    return this.#files;
  }

  model(name: string): Model {
    const model = this.#models.get(name) ?? this.#models.get(catalogName(name));
    if (model) return model;
    throw new InputError(
      describeUnknown(
        'model',
        name,
        this.entries().map((entry) => entry.name),
      ),
    );
  }

  assembly(name: string): Assembly | undefined {
    return this.#assemblies.get(catalogName(name));
  }

  entries(): { name: string; listing: Listing }[] {
    return [...this.#models, ...this.#assemblies].flatMap(([name, { listing }]) =>
      listing ? [{ name, listing }] : [],
    );
  }

  addModel(name: string, model: Model): void {
    this.#models.set(catalogName(name), model);
  }

  addAssembly(name: string, assembly: Assembly): void {
    this.#assemblies.set(catalogName(name), assembly);
  }

  hasFile(name: string): boolean {
    return this.#files.some((file) => catalogName(file) === catalogName(name));
  }

  async load(name: string, source: ByteSource): Promise<void> {
    const ending = modelEnding(name);
    if (!ending) {
      throw new InputError(`This is not a model. A model's file ends in: ${modelFormats.names().join(', ')}.`, {
        file: source.name,
      });
    }
    const model = await modelFormats.get(ending)(source, this.#runJob);
    this.addModel(name, {
      ...model,
      listing: { label: baseName(name).slice(0, -ending.length), category: 'Your files' },
    });
    this.#files.push(name);
  }
}
