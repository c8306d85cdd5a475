export const [WIDTH, HEIGHT] = [760, 400];

export const INK = {
  text: '#f2f4f8',
  muted: '#a9b2c1',
  faint: '#39414f',
  orange: '#ffa630',
  teal: '#4fd0c8',
  red: '#ff7a70',
  violet: '#a796ff',
};

export interface Point {
  x: number;
  y: number;
}

export const point = (x: number, y: number): Point => ({ x, y });

interface Stroke {
  /** In pixels. */
  width?: number;
  dashed?: boolean;
  /** The opacity of its inside. */
  fill?: number;
}

/** Draws on a canvas in a scene's own units, with Y up. */
export class Pen {
  readonly #context: CanvasRenderingContext2D;
  #origin = point(0, 0);
  #scale = point(1, 1);

  constructor(canvas: HTMLCanvasElement) {
    const density = Math.min(2, Math.ceil((devicePixelRatio * canvas.clientWidth) / WIDTH) || 1);
    canvas.width = WIDTH * density;
    canvas.height = HEIGHT * density;
    this.#context = canvas.getContext('2d')!;
    this.#context.scale(density, density);
    // The picture shrinks on a phone, and its words must not shrink as much.
    const size = Math.min(20, 13 * Math.max(1, (0.8 * WIDTH) / (canvas.clientWidth || WIDTH)));
    Object.assign(this.#context, { font: `${size}px system-ui, sans-serif`, lineCap: 'round', lineJoin: 'round' });
  }

  /** Puts (x, y) in the middle, with so many pixels to a unit. */
  look(x: number, y: number, across: number, up = across): void {
    this.#scale = point(across, up);
    this.#origin = point(WIDTH / 2 - x * across, HEIGHT / 2 + y * up);
  }

  /** Shows all these points below the legend, with at most so many pixels to a unit. */
  fit(points: readonly Point[], most: number): void {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const scale = Math.min(most, (WIDTH - 40) / (right - left), (HEIGHT - 70) / (top - bottom));
    this.look((left + right) / 2, (bottom + top) / 2 + 15 / scale, scale);
  }

  /** Looks at a chart from 0 to `right` and from `bottom` to `top`, and draws its axes. */
  chart(right: number, bottom: number, top: number, xLabel: string, yLabel: string): void {
    this.look(right * 0.48, (bottom + top) / 2, (WIDTH - 110) / right, (HEIGHT - 100) / (top - bottom));
    for (let n = 0; n <= 4; n++) {
      const [x, y] = [(right * n) / 4, bottom + ((top - bottom) * n) / 4];
      this.line([point(0, y), point(right, y)], INK.faint, { width: 1 });
      this.text(String(+y.toPrecision(3)), point(0, y), INK.muted, 'right', -8, 4);
      this.text(`${+x.toPrecision(3)}${n === 4 ? ` ${xLabel}` : ''}`, point(x, bottom), INK.muted, 'center', 0, 22);
    }
    this.text(yLabel, point(0, bottom), INK.muted, 'left', -40, 40);
  }

  line(points: readonly Point[], color: string, stroke: Stroke = {}): void {
    this.#context.beginPath();
    for (const at of points) this.#context.lineTo(...this.#pixel(at));
    if (stroke.fill) this.#context.closePath();
    this.#finish(color, stroke);
  }

  box({ x, y }: Point, far: Point, color: string, stroke: Stroke = { fill: 0.35, width: 1 }): void {
    this.line([point(x, y), point(far.x, y), far, point(x, far.y), point(x, y)], color, stroke);
  }

  circle(at: Point, radius: number, color: string, stroke: Stroke = {}): void {
    this.#context.beginPath();
    this.#context.arc(...this.#pixel(at), radius * this.#scale.x, 0, 2 * Math.PI);
    this.#finish(color, stroke);
  }

  capsule(a: Point, b: Point, radius: number, color: string, stroke: Stroke): void {
    const angle = Math.atan2(a.y - b.y, b.x - a.x) + Math.PI / 2;
    this.#context.beginPath();
    this.#context.arc(...this.#pixel(a), radius * this.#scale.x, angle, angle + Math.PI);
    this.#context.arc(...this.#pixel(b), radius * this.#scale.x, angle + Math.PI, angle + 2 * Math.PI);
    this.#context.closePath();
    this.#finish(color, stroke);
  }

  dot(at: Point, color: string, pixels = 4): void {
    this.circle(at, pixels / this.#scale.x, color, { fill: 1, width: 0 });
  }

  text(words: string, at: Point, color = INK.text, textAlign: CanvasTextAlign = 'center', right = 0, down = 0): void {
    const [x, y] = this.#pixel(at);
    Object.assign(this.#context, { fillStyle: color, textAlign });
    this.#context.fillText(words, x + right, y + down);
  }

  /** Colours by label, along the top. */
  legend(entries: Record<string, string>): void {
    let [x, y] = [18, 27];
    for (const [label, fillStyle] of Object.entries(entries)) {
      const { width } = this.#context.measureText(label);
      if (x + 16 + width > WIDTH) [x, y] = [18, y + 24];
      Object.assign(this.#context, { fillStyle, textAlign: 'left' });
      this.#context.fillRect(x, y - 10, 10, 10);
      this.#context.fillText(label, x + 16, y);
      x += width + 36;
    }
  }

  /** Paints the whole picture from a colour for each place, as three bytes. */
  shade(colorAt: (x: number, y: number) => readonly number[]): void {
    const image = new ImageData(WIDTH / 2, HEIGHT / 2);
    image.data.fill(255);
    for (let at = 0; at < image.width * image.height; at++) {
      const [x, y] = [2 * (at % image.width) + 1, 2 * Math.floor(at / image.width) + 1];
      image.data.set(colorAt((x - this.#origin.x) / this.#scale.x, (this.#origin.y - y) / this.#scale.y), at * 4);
    }
    const small = new OffscreenCanvas(image.width, image.height);
    small.getContext('2d')!.putImageData(image, 0, 0);
    this.#context.drawImage(small, 0, 0, WIDTH, HEIGHT);
  }

  #pixel({ x, y }: Point): [number, number] {
    return [this.#origin.x + x * this.#scale.x, this.#origin.y - y * this.#scale.y];
  }

  #finish(color: string, { width = 2, dashed, fill = 0 }: Stroke): void {
    const context = this.#context;
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width, globalAlpha: fill });
    context.fill();
    context.globalAlpha = 1;
    context.setLineDash(dashed ? [4, 6] : []);
    if (width > 0) context.stroke();
  }
}
