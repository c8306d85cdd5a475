import { batch, signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { baseName, blobSource, memoryFiles, readAll } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { isRecord } from '../../core/schema.ts';
import {
  type MeshFormat,
  meshShape,
  type ParameterValues,
  readShape,
  type Shape,
  type ShapeMesh,
  type ShapeShader,
  shapeGlsl,
  writeMesh,
} from '../../sdf/index.ts';
import type { CodeFault } from '../editor/ui/code-panel.tsx';
import { downloadText } from '../saves/download.ts';
import type { Session } from '../session.ts';
import { recall, remember } from '../storage.ts';
import { EXAMPLES } from './examples.ts';
import { withValues } from './with-values.ts';

const STORAGE_KEY = 'shape';
const TYPING_PAUSE_MS = 250;
const PROP_RESOLUTION = 64;

export const RESOLUTIONS = ['64', '128', '256', '512'] as const;

/** The shape editor's state and actions. */
export class ShapeEditor {
  readonly session: Session;
  readonly name = signal('toadstool');
  readonly text = signal(EXAMPLES.toadstool);
  readonly fault = signal<CodeFault | undefined>(undefined);
  /** The last text that was a shape. */
  readonly current = signal<{ shape: Shape; shader: ShapeShader } | undefined>(undefined);
  /** The sliders that have been moved. */
  readonly values = signal<ParameterValues>({});
  readonly resolution = signal<(typeof RESOLUTIONS)[number]>('128');
  readonly showsSteps = signal(false);
  readonly outcome = signal<string | undefined>(undefined);
  /** What was being written before an example or a file took its place. */
  readonly draft = signal<{ name: string; text: string } | undefined>(undefined);

  readonly #pictures: Record<string, File> = {};
  #pause?: ReturnType<typeof setTimeout>;

  constructor(session: Session) {
    this.session = session;
    const kept = recall(STORAGE_KEY);
    if (isRecord(kept) && typeof kept.name === 'string' && typeof kept.text === 'string')
      [this.name.value, this.text.value] = [kept.name, kept.text];
    this.read();
  }

  type(text: string): void {
    this.text.value = text;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.read(), TYPING_PAUSE_MS);
  }

  async read(): Promise<void> {
    clearTimeout(this.#pause);
    const [name, text] = [this.name.value, this.text.value];
    remember(STORAGE_KEY, { name, text });
    try {
      const files = memoryFiles(this.#pictures);
      const shape = await readShape(text, { name, files: { open: (path) => files.open(baseName(path)) } });
      if (text !== this.text.value) return;
      const [shader, before] = [shapeGlsl(shape), this.current.value?.shader.parameters];
      // A slider stays where it is until its line changes.
      const same = shader.parameters.filter((now) =>
        before?.some((old) => JSON.stringify(old) === JSON.stringify(now)),
      );
      batch(() => {
        this.values.value = Object.fromEntries(
          Object.entries(this.values.value).filter(([key]) => same.some((kept) => kept.name === key)),
        );
        this.current.value = { shape, shader };
        this.fault.value = undefined;
      });
    } catch (error) {
      if (!(error instanceof InputError)) return this.session.fail(error);
      const [line, column] =
        (error.file === name &&
          /^(\d+):(\d+)$/
            .exec(error.place ?? '')
            ?.slice(1)
            .map(Number)) ||
        [];
      if (text === this.text.value) this.fault.value = { message: line ? error.problem : error.message, line, column };
    }
  }

  open(name: string, text: string): Promise<void> {
    const old = { name: this.name.value, text: this.text.value };
    batch(() => {
      if (old.text !== EXAMPLES[old.name]) this.draft.value = old;
      else if (this.draft.value?.text === text) this.draft.value = undefined;
      [this.name.value, this.text.value, this.values.value, this.outcome.value] = [name, text, {}, undefined];
    });
    return this.read();
  }

  /** A shape file, the pictures that one names, or both. */
  openFiles(files: readonly File[]): Promise<void> {
    return this.#attempt(async () => {
      const isPicture = ({ name }: File) => /\.png$/i.test(name);
      for (const picture of files.filter(isPicture)) this.#pictures[picture.name] = picture;
      const file = files.find((given) => !isPicture(given));
      if (!file) return this.read();
      if (!/\.(ya?ml|json)$/i.test(file.name) || file.size > LIMITS.documentBytes)
        throw new InputError('The shape editor opens shape files, and PNG pictures for them.', { file: file.name });
      const text = new TextDecoder().decode(await readAll(blobSource(file.name, file)));
      await this.open(file.name.replace(/(\.shape)?\.\w+$/i, ''), text.replace(/\r\n?/g, '\n'));
    });
  }

  /** The text with the sliders' settings written into it. */
  #settled(): string {
    const values = this.values.value;
    const moved = this.current.value?.shader.parameters.filter(({ name }) => Object.hasOwn(values, name)) ?? [];
    return withValues(
      this.text.value,
      moved.map((parameter) => ({ ...parameter, value: values[parameter.name] })),
    );
  }

  download(): void {
    downloadText(`${this.name.value}.shape.yaml`, this.#settled());
  }

  export(format: MeshFormat): Promise<void> {
    return this.#attempt(async () => {
      const mesh = await this.#mesh(Number(this.resolution.value));
      downloadText(`${this.name.value}.${format}`, (await writeMesh(mesh, format)) as Uint8Array<ArrayBuffer>);
      this.outcome.value = `Saved ${(mesh.indices.length / 3).toLocaleString()} triangles.`;
    });
  }

  /** Into the world that is open, or else into the yard. */
  spawn(): Promise<void> {
    const { session } = this;
    return this.#attempt(async () => {
      // An empty or endless shape is refused here, where it can be mended.
      await this.#mesh(PROP_RESOLUTION);
      if (!session.game.value) await session.worlds.playNamed('yard');
      if (!session.game.value) return;
      session.show('ready');
      session.worlds.openFiles([
        new File([this.#settled()], `${this.name.value}.shape.yaml`),
        ...Object.values(this.#pictures),
      ]);
      await session.play();
    });
  }

  async #mesh(resolution: number): Promise<ShapeMesh> {
    await this.read();
    if (this.fault.value) throw new InputError('Mend the error in the text first.');
    const mesh = meshShape(this.current.value!.shape, { resolution, parameters: this.values.value });
    if (mesh.indices.length === 0) throw new InputError('This shape is empty, or too thin for this resolution.');
    return mesh;
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    this.session.problem.value = undefined;
    await action().catch((error) => this.session.fail(error));
  }
}
