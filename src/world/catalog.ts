import { BUILT_IN_ASSEMBLIES } from '../assets/built-in-assemblies.ts';
import { BUILT_IN_MODELS } from '../assets/built-in-models.ts';
import type { Assembly, Listing, Model, ModelBundle } from '../assets/model.ts';
import { signModel } from '../assets/props/sign.ts';
import type { OwnAvatar } from '../assets/puppet/own-avatar.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, normalizePath } from '../core/files.ts';
import { describeUnknown } from '../core/suggest.ts';
import type { MissingAsset } from './layer-assets.ts';
import { formatOf, type ModelLoader } from './model-loader.ts';
import { joinModelName, splitModelName } from './model-name.ts';
import { modelEnding, modelFormats } from './registries.ts';
import { hashFile, type UsedFile } from './used-files.ts';

export interface CatalogEntry {
  name: string;
  listing: Listing;
}

/** What can be spawned in a world. */
export interface Catalog {
  /** Throws an `InputError` for a name that it does not know, or whose file it has not read. */
  model(name: string): Model;
  assembly(name: string): Assembly | undefined;
  /** A game's own, by its name in lower case. */
  avatar(name: string): OwnAvatar | undefined;
  /** Reads a model's file, from beside the world file or a mount, unless it has. Rejects with an `InputError`. */
  require(name: string): Promise<void>;
  /** The models and assemblies for a spawn menu. It is the same list until that changes. */
  entries(): readonly CatalogEntry[];
  /** Adds the mounts' models to the entries, without reading them. */
  listMounted(): Promise<void>;
  /** Whether a model of that name is ready to be spawned. */
  hasFile(name: string): boolean;
  /** Another catalog over the same files, for looking at models without keeping them. */
  scratch(): Catalog;
  /** What the models read so far had to do without. */
  missing(): MissingAsset[];
}

/** The one spelling of a model's name, which may be a path. */
export function catalogName(name: string): string {
  const { path, options } = splitModelName(name);
  return joinModelName(path, options);
}

/** A ragdoll's parts come with the whole. */
function wholeName(name: string): string {
  const { path, options } = splitModelName(name);
  return joinModelName(path, { ...options, part: 0 });
}

/** Reads a model or an assembly, and all that it takes to draw it. */
export async function prepareModel(catalog: Catalog, name: string): Promise<void> {
  await catalog.require(name);
  const names = catalog.assembly(name)?.parts.map(({ model }) => model) ?? [name];
  await Promise.all(names.map((part) => catalog.model(part).prepare?.()));
}

export class WorldCatalog implements Catalog {
  readonly #models = new Map(Object.entries(BUILT_IN_MODELS));
  readonly #assemblies = new Map(Object.entries(BUILT_IN_ASSEMBLIES));
  readonly #avatars = new Map<string, OwnAvatar>();
  readonly #loader: ModelLoader;
  readonly #loading = new Map<string, Promise<void>>();
  /** The models from the world's own files, each with its name as it was written. */
  readonly #own = new Map<string, { written: string; source: ByteSource }>();
  readonly #fromMounts = new Set<string>();
  readonly #makers: ((name: string) => Model | undefined)[] = [signModel];
  #listing: Promise<void> | undefined;
  #mounted: CatalogEntry[] = [];
  #entries: CatalogEntry[] | undefined;

  constructor(loader: ModelLoader) {
    this.#loader = loader;
    // What the cube looks like is what people type.
    this.addModel('crate', { ...BUILT_IN_MODELS.cube, listing: undefined });
  }

  model(name: string): Model {
    const model = this.#models.get(name) ?? this.#find(name) ?? this.#make(name);
    if (model) return model;
    const { path } = splitModelName(name);
    if (modelEnding(name)) throw new InputError(`The model ${JSON.stringify(path)} has not been loaded.`);
    const names = this.#listed().map((entry) => entry.name);
    throw new InputError(describeUnknown('model', path, names));
  }

  assembly(name: string): Assembly | undefined {
    return this.#assemblies.get(catalogName(name));
  }

  avatar(name: string): OwnAvatar | undefined {
    return this.#avatars.get(name);
  }

  addAvatar(name: string, avatar: OwnAvatar): void {
    this.#avatars.set(catalogName(name), avatar);
  }

  /** Reads a model's file for a game, which knows it by another name. */
  async addNamed(name: string, path: string): Promise<void> {
    const { model } = (await this.#loader.read(path)).bundle;
    const label = name.replace(/^./, (first) => first.toUpperCase()).replace(/[-_]/g, ' ');
    this.addModel(name, { ...model, listing: { ...model.listing, label, category: 'This game' } });
  }

  async require(name: string): Promise<void> {
    const key = wholeName(name);
    if (!modelEnding(name) || this.#models.has(key)) return;
    if (!this.#loading.has(key)) {
      const read = async () => {
        const written = splitModelName(name).path + key.slice(splitModelName(key).path.length);
        const { bundle, source } = await this.#loader.read(written);
        this.#addBundle(written, bundle, source);
      };
      this.#loading.set(
        key,
        read().finally(() => this.#loading.delete(key)),
      );
    }
    return this.#loading.get(key);
  }

  entries(): readonly CatalogEntry[] {
    this.#entries ??= [...new Map([...this.#listed(), ...this.#mounted].map((entry) => [entry.name, entry])).values()];
    return this.#entries;
  }

  listMounted(): Promise<void> {
    this.#listing ??= this.#listMounts().catch((error) => {
      this.#listing = undefined;
      throw error;
    });
    return this.#listing;
  }

  missing(): MissingAsset[] {
    return this.#loader.missing();
  }

  addModel(name: string, model: Model): void {
    this.#models.set(catalogName(name), model);
    if (model.listing) this.#entries = undefined;
  }

  /** For models whose name says all that there is to them, such as props made of blocks. */
  addMaker(make: (name: string) => Model | undefined): void {
    this.#makers.push(make);
  }

  addAssembly(name: string, assembly: Assembly): void {
    this.#assemblies.set(catalogName(name), assembly);
    this.#entries = undefined;
  }

  scratch(): Catalog {
    return new WorldCatalog(this.#loader.fresh());
  }

  hasFile(name: string): boolean {
    return this.#models.has(catalogName(name));
  }

  /** Takes a model from files that belong to no folder, such as dropped ones, and gives its name. */
  async addFile(source: ByteSource, companions: readonly ByteSource[]): Promise<string> {
    formatOf(source.name);
    const hash = await hashFile(source);
    for (const [name, known] of this.#own) {
      const isPlain = splitModelName(name).path === name;
      if (isPlain && known.source.size === source.size && (await hashFile(known.source)) === hash) return name;
    }
    // Another file of the same name gets a new one, or props already spawned would change under the simulation.
    const plain = (name: string) => baseName(name).trim().replace(/[";]/g, '');
    const prefix = this.hasFile(plain(source.name)) ? `${hash.slice(0, 8)}-` : '';
    const name = prefix + plain(source.name);
    const byName = new Map(companions.map((file) => [normalizePath(plain(file.name)), file]));
    const open = async (path: string) => byName.get(baseName(path).replace(prefix, ''));
    this.#addBundle(name, await this.#loader.readOwn(name, source, open), source);
    return catalogName(name);
  }

  /** The models that a save must load: all the world's own, and the mounted ones among `inUse`. */
  filesFor(inUse: readonly string[]): string[] {
    const mounted = [...new Set([...new Set(inUse)].map(wholeName))].filter((name) => this.#fromMounts.has(name));
    return [...[...this.#own.values()].map(({ written }) => written), ...mounted.sort()];
  }

  usedFiles(): Promise<UsedFile[]> {
    return this.#loader.used.list();
  }

  /** A model that has no file of its own is held as it is. */
  #find(name: string): Model | undefined {
    const { path, options } = splitModelName(name);
    return this.#models.get(joinModelName(path, options.view && !modelEnding(name) ? {} : options));
  }

  /** A maker that refuses the name leaves it to the next, which may know other blocks. */
  #make(name: string): Model | undefined {
    for (const make of this.#makers) {
      try {
        const model = make(name);
        if (model) return this.#models.set(name, model).get(name);
      } catch (error) {
        if (make === this.#makers.at(-1)) throw error;
      }
    }
    return undefined;
  }

  #listed(): CatalogEntry[] {
    return [...this.#models, ...this.#assemblies].flatMap(([name, { listing }]) =>
      listing && !this.#fromMounts.has(name) ? [{ name, listing }] : [],
    );
  }

  async #listMounts(): Promise<void> {
    let entries: CatalogEntry[] = [];
    for (const ending of modelFormats.names()) {
      const { mounted } = modelFormats.get(ending);
      if (!mounted) continue;
      const paths = (await this.#loader.mounts.list(mounted.folder)).filter((path) => path.endsWith(ending));
      entries = entries.concat(paths.sort().map((name) => ({ name, listing: mounted.listing(name) })));
    }
    this.#mounted = entries;
    this.#entries = undefined;
  }

  #addBundle(written: string, { model, assembly, parts = {} }: ModelBundle, source?: ByteSource): void {
    const name = catalogName(written);
    const { path, options } = splitModelName(written);
    const partName = (part: string) => joinModelName(path, splitModelName(part).options);
    const usual = formatOf(written).mounted?.listing(normalizePath(path));
    const label = baseName(path).replace(/(\.shape)?\.[^.]*$/i, '');
    const listing = source || !usual ? { ...usual, label, category: 'Your files' } : usual;
    if (source) this.#own.set(name, { written, source });
    else this.#fromMounts.add(name);
    this.#models.set(name, { ...model, listing: options.view ? undefined : listing });
    for (const [part, partModel] of Object.entries(parts)) this.#models.set(partName(part), partModel);
    if (assembly) {
      const renamed = assembly.parts.map((part) => ({ ...part, model: partName(part.model) }));
      this.#assemblies.set(name, { ...assembly, listing, parts: renamed });
    }
    if (source) this.#entries = undefined;
  }
}
