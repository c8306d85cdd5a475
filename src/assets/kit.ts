import { type Rgb, rgbFromHex } from '../core/color.ts';
import { atan2, cos, HALF_PI, sin, TWO_PI } from '../core/math.ts';
import { multiplyQuat, quat, quatFromAngles } from '../core/quat.ts';
import type { Triple } from '../core/vec3.ts';
import { type Finish, finishMaterial } from './finishes.ts';
import { MeshBuilder } from './mesh-builder.ts';
import { PALETTE } from './palette.ts';
import { addBox, addLathe, addPrism, addRoundedBox, addSphere, band, type LathePoint } from './shapes.ts';
import type { Mesh } from './surface.ts';

export type ColorName = keyof typeof PALETTE;

export interface Placing {
  /** Yaw, pitch and roll, in radians. */
  turn?: Triple;
  /** What a round shape is spun about; Y unless given. */
  axis?: 'x' | 'y' | 'z';
  /** Along the shape's own axes, where a round shape's axis is Z. */
  stretch?: Triple;
  sides?: number;
}

export const ORIGIN: Triple = [0, 0, 0];
export const BOTH_SIDES = [-1, 1] as const;
export const FOUR_CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
] as const;

const FROM_Z = { x: quatFromAngles(quat(), HALF_PI), y: quatFromAngles(quat(), 0, -HALF_PI), z: quat() };
/** Metres across one repeat of a finish's texture. */
const REPEATS: Partial<Record<Finish, number>> = { timber: 1.2, cloth: 0.4, stone: 0.6 };

/** Builds a model from simple solids, giving one mesh for each finish used. */
export class Kit {
  readonly #builders = new Map<Finish, MeshBuilder>();
  #builder = new MeshBuilder();
  #repeat = 1;

  /** For shapes that the kit has no method for. */
  get builder(): MeshBuilder {
    return this.#builder;
  }

  /** The finish and colour of the solids that follow. `shade` multiplies the colour. */
  use(finish: Finish, color: ColorName | Rgb = [1, 1, 1], shade = 1): this {
    this.#builder = this.#builders.get(finish) ?? new MeshBuilder();
    this.#builders.set(finish, this.#builder);
    this.#repeat = REPEATS[finish] ?? 1;
    const [red, green, blue] = typeof color === 'string' ? rgbFromHex(PALETTE[color]) : color;
    this.#builder.color = [red * shade, green * shade, blue * shade];
    return this;
  }

  box(size: Triple, at = ORIGIN, placing: Placing & { bevel?: number } = {}): this {
    const { bevel = Math.min(Math.min(...size) * 0.15, 0.012) } = placing;
    addBox(this.#place(at, placing, 'z'), size, { bevel, repeat: this.#repeat });
    return this;
  }

  rounded(size: Triple, radius: number, at = ORIGIN, placing: Placing = {}): this {
    addRoundedBox(this.#place(at, placing, 'z'), size, radius, this.#repeat);
    return this;
  }

  /** A convex outline around the origin, drawn out along Z unless `axis` says otherwise. */
  prism(outline: readonly (readonly [number, number])[], depth: number, at = ORIGIN, placing: Placing = {}): this {
    addPrism(this.#place(at, placing, 'z'), outline, depth, this.#repeat);
    return this;
  }

  /** `outline` holds a radius, a height, a radius, and so on. Running upward, it faces outward. */
  lathe(outline: readonly number[], at = ORIGIN, placing: Placing & { smooth?: boolean } = {}): this {
    const points = Array.from(
      { length: outline.length / 2 },
      (_, n): LathePoint => [outline[2 * n], outline[2 * n + 1]],
    );
    addLathe(this.#place(at, placing, 'y'), points, placing);
    return this;
  }

  disc(radius: number, height: number, at = ORIGIN, placing: Placing = {}): this {
    const bevel = Math.min(radius * 0.15, height * 0.25, 0.008);
    return this.lathe(band(radius, -height / 2, height / 2, bevel).flat(), at, {
      sides: radius < 0.04 ? 12 : 24,
      ...placing,
    });
  }

  ring(radius: number, thickness: number, at = ORIGIN, placing: Placing = {}): this {
    const steps = thickness > 0.04 ? 12 : 6;
    const outline = Array.from({ length: steps + 1 }, (_, step) => {
      const angle = (step / steps) * TWO_PI;
      return [radius - thickness * cos(angle), -thickness * sin(angle)];
    });
    return this.lathe(outline.flat(), at, { smooth: true, ...placing });
  }

  /** A sphere, or with three radii an ellipsoid. */
  ball(radius: number | Triple, at = ORIGIN, placing: Placing = {}): this {
    const stretch: Triple = typeof radius === 'number' ? [radius, radius, radius] : radius;
    const { sides = Math.max(...stretch) < 0.04 ? 12 : 20 } = placing;
    addSphere(this.#place(at, { ...placing, stretch }, 'z'), 1, sides);
    return this;
  }

  /** A round bar between two points, which tapers if `endRadius` differs. */
  rod(from: Triple, to: Triple, radius: number, endRadius = radius): this {
    const [x, y, z] = to.map((value, axis) => value - from[axis]);
    const level = Math.sqrt(x * x + z * z);
    const length = Math.sqrt(level * level + y * y);
    const turn: Triple = [atan2(x, z), atan2(-y, level), 0];
    return this.lathe([0, 0, radius, 0, endRadius, length, 0, length], from, { axis: 'z', turn, sides: 12 });
  }

  /** Rods from point to point, with rounded bends. */
  tube(points: readonly Triple[], radius: number): this {
    points.forEach((point, n) => {
      if (n > 0) this.rod(points[n - 1], point, radius);
      if (n > 0 && n < points.length - 1) this.ball(radius, point, { sides: 12 });
    });
    return this;
  }

  meshes(): Mesh[] {
    return [...this.#builders].map(([finish, builder]) => builder.build(finishMaterial(finish)));
  }

  #place(at: Triple, { turn = ORIGIN, axis, stretch }: Placing, usual: 'y' | 'z'): MeshBuilder {
    const rotation = quatFromAngles(quat(), ...turn);
    return this.#builder.place(at, multiplyQuat(rotation, rotation, FROM_Z[axis ?? usual]), stretch);
  }
}

/** `count` evenly spaced angles of a whole turn, each with its cosine and sine. */
export function around(count: number): { angle: number; x: number; y: number }[] {
  return Array.from({ length: count }, (_, n) => {
    const angle = (n / count) * TWO_PI;
    return { angle, x: cos(angle), y: sin(angle) };
  });
}
