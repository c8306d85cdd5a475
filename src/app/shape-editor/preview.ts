import type { Bounds } from '../../core/bounds.ts';
import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/math.ts';
import type { ShapeShader } from '../../sdf/index.ts';
import { fragment, VERTEX } from './preview-shader.ts';

/** Characters of GLSL. Drivers take many seconds over more. */
const LONGEST_CODE = 300_000;
/** After this long without a change, the picture is drawn again in full. */
const SETTLE_MS = 180;
const SLOW_FRAME_MS = 50;
const MOST_PIXELS = 2_500_000;

export interface Scene {
  values: readonly number[];
  bounds: Bounds;
  /** What the camera looks at, and the floor lies under. */
  framed: Bounds;
  showsSteps: boolean;
}

/** Traces a shape on a canvas of its own. Only `setShader` compiles; all else is uniforms. */
export class Preview {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #program?: WebGLProgram;
  #slope = 1;
  #scene?: Scene;
  #yaw = 0.65;
  #pitch = 0.38;
  #distance = 3.1;
  /** The share of the full width that is drawn while things move. */
  #detail = 0.5;
  #frame = 0;
  #settle?: ReturnType<typeof setTimeout>;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false, alpha: false });
    if (!gl) throw new InputError('This browser has no WebGL 2, so there is no picture. Export still works.');
    this.#canvas = canvas;
    this.#gl = gl;
  }

  setShader({ code, slope, texels }: ShapeShader): void {
    const gl = this.#gl;
    if (this.#program) gl.deleteProgram(this.#program);
    this.#program = undefined;
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (code.length > LONGEST_CODE) throw new InputError('This shape is too large to show. Export still works.');
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment(code)],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new InputError('The graphics driver refused this shape. Export still works.');
    gl.useProgram(program);
    [this.#program, this.#slope] = [program, slope];
    if (!texels) return;
    gl.bindTexture(gl.TEXTURE_2D, gl.getParameter(gl.TEXTURE_BINDING_2D) ?? gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, texels.width, texels.height, 0, gl.RED, gl.FLOAT, texels.data);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  }

  show(scene: Scene): void {
    this.#scene = scene;
    this.redraw();
  }

  /** In radians, and as a factor of the distance. */
  orbit(yaw: number, pitch: number, zoom = 1): void {
    this.#yaw += yaw;
    this.#pitch = clamp(this.#pitch + pitch, -1.5, 1.5);
    this.#distance = clamp(this.#distance * zoom, 1.1, 10);
    this.redraw();
  }

  redraw(): void {
    clearTimeout(this.#settle);
    this.#frame ||= requestAnimationFrame((start) => {
      this.#frame = 0;
      this.#draw(this.#detail);
      requestAnimationFrame((end) => {
        this.#detail = clamp(this.#detail * (end - start > SLOW_FRAME_MS ? 0.75 : 1.05), 0.2, 1);
        clearTimeout(this.#settle);
        this.#settle = setTimeout(() => this.#draw(1), SETTLE_MS);
      });
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#settle);
    this.#program = undefined;
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  #draw(detail: number): void {
    const [gl, canvas, program, scene] = [this.#gl, this.#canvas, this.#program, this.#scene];
    if (!program || !scene) return;
    const { clientWidth, clientHeight } = canvas;
    const density = detail * Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * density), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);

    const { min, max } = scene.framed;
    const halves = [max.x - min.x, max.y - min.y, max.z - min.z].map((side) => side / 2);
    const radius = Math.max(Math.hypot(...halves), 1e-4);
    const level = this.#distance * Math.cos(this.#pitch);
    const at = (name: string) => gl.getUniformLocation(program, name);
    gl.uniform2f(at('screen'), width, height);
    gl.uniform3f(
      at('eye'),
      level * Math.sin(this.#yaw),
      this.#distance * Math.sin(this.#pitch),
      level * Math.cos(this.#yaw),
    );
    gl.uniform3f(at('centre'), min.x + halves[0], min.y + halves[1], min.z + halves[2]);
    for (const [name, { x, y, z }] of Object.entries({ low: scene.bounds.min, high: scene.bounds.max }))
      gl.uniform3f(at(name), x, y, z);
    gl.uniform1f(at('ground'), -halves[1] / radius);
    gl.uniform1f(at('radius'), radius);
    gl.uniform1f(at('slope'), this.#slope);
    gl.uniform1f(at('ruling'), 10 ** Math.round(Math.log10(radius / 2)) / 2);
    gl.uniform1f(at('showsSteps'), Number(scene.showsSteps));
    if (scene.values.length > 0) gl.uniform1fv(at('shapeParameters'), scene.values);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
