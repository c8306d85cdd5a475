import { findSequence, mergeRigs, type Rig } from '../../../assets/rig.ts';
import { baseName, normalizePath } from '../../../core/files.ts';
import { joinModelName, type ModelOptions } from '../../../world/model-name.ts';
import type { MapContent } from '../map-content.ts';
import { buildModel, type SourceModel } from './build-model.ts';
import { ModelFiles, once } from './model-files.ts';
import { type Looks, loadLooks, type OpenedModel, openModel } from './open-model.ts';

export type { SourceModel };

/** The arms that a `c_` model, which has none of its own, is given: the first of these that is mounted. */
const ARMS = ['c_arms_citizen', 'c_arms_hev', 'c_arms_cstrike', 'c_arms'].map((name) => `models/weapons/${name}.mdl`);

/** Reads each model once, and notes those that it could not have in its content's `missing`. */
export class ModelLibrary {
  readonly reader: ModelFiles;
  readonly #content: MapContent;
  readonly #opened = new Map<string, Promise<OpenedModel | undefined>>();
  readonly #models = new Map<string, Promise<SourceModel | undefined>>();

  constructor(content: MapContent) {
    this.#content = content;
    this.reader = new ModelFiles(content.files, content.missing);
  }

  /** Undefined if it is missing or broken. */
  async load(name: string, options: ModelOptions = {}): Promise<SourceModel | undefined> {
    const path = normalizePath(name);
    return (await this.reader.attempt(path, () => this.read(path, options))) ?? this.reader.note(path);
  }

  /** Undefined if it is missing. Throws `InputError` if it is broken. */
  read(path: string, { skin = 0, body = 0, view }: ModelOptions): Promise<SourceModel | undefined> {
    const whole = (value: number) => (value > 0 && value < 1e9 ? Math.floor(value) : 0);
    const options = { skin: whole(skin), body: whole(body), view };
    return once(this.#models, joinModelName(path, options), async () => {
      const opened = await this.open(path);
      return opened && buildModel(this.reader, opened, options, () => this.#rig(opened, options));
    });
  }

  open(path: string): Promise<OpenedModel | undefined> {
    return once(this.#opened, path, () => openModel(this.reader, path));
  }

  looks(opened: OpenedModel, options: ModelOptions): Promise<Looks | undefined> {
    return this.reader.attempt(opened.file.path, () => loadLooks(this.reader, this.#content, opened, options));
  }

  async #rig(opened: OpenedModel, options: ModelOptions): Promise<Rig | undefined> {
    const rig = (await this.looks(opened, options))?.rig;
    if (!rig || !options.view || !baseName(opened.file.path).startsWith('c_') || !isViewmodel(opened)) return rig;
    for (const path of ARMS) {
      const arms = await this.reader.attempt(path, () => this.open(path));
      const looks = arms && (await this.looks(arms, {}));
      if (looks) return mergeRigs(rig, looks.rig);
    }
    return rig;
  }
}

/** Whether it is animated around an eye. Some games' `c_` models are only a weapon, with no animations of their own. */
export function isViewmodel(opened: OpenedModel): boolean {
  const name = baseName(opened.file.path);
  const isAnimated = opened.sequences.some(({ seconds }) => seconds > 0);
  return (
    name.startsWith('v_') || (name.startsWith('c_') && isAnimated) || findSequence(opened, 'ACT_VM_IDLE') !== undefined
  );
}

const libraries = new WeakMap<MapContent, ModelLibrary>();

export function modelLibraryOf(content: MapContent): ModelLibrary {
  if (!libraries.has(content)) libraries.set(content, new ModelLibrary(content));
  return libraries.get(content)!;
}
