import type * as THREE from 'three';
import { QUALITY_LIMITS, QualityGovernor, type QualityLimits } from './quality.ts';
import type { Quality, QualityLevel } from './view-settings.ts';

/** The canvas: how many pixels it has, and which quality it can keep up with. */
export class Display {
  quality: Quality = 'auto';
  readonly #renderer: THREE.WebGLRenderer;
  readonly #pixelRatio: number | undefined;
  readonly #governor = new QualityGovernor();
  #lastTime = Number.NaN;

  constructor(renderer: THREE.WebGLRenderer, pixelRatio?: number) {
    this.#renderer = renderer;
    this.#pixelRatio = pixelRatio;
  }

  get level(): QualityLevel {
    return this.quality === 'auto' ? this.#governor.level : this.quality;
  }

  get limits(): QualityLimits {
    return QUALITY_LIMITS[this.level];
  }

  /**
   * Only live play says how fast frames come: frames that fall between ticks, with the simulation's clock running.
   * Those stepped by hand fall on a tick, and those of a paused or loading game repeat a moment.
   */
  noteFrame(alpha: number, time: number): void {
    const isLive = this.quality === 'auto' && alpha < 1 && time > this.#lastTime && !document.hidden;
    this.#lastTime = time;
    if (isLive) this.#governor.frame(performance.now());
    else this.#governor.interrupt();
  }

  /** Matches the canvas's pixels to its CSS size, and gives its width over its height. */
  fit(): number {
    const canvas = this.#renderer.domElement;
    const { clientWidth, clientHeight } = canvas;
    const { pixelRatio, pixels } = this.limits;
    const ratio =
      this.#pixelRatio ?? Math.min(devicePixelRatio, pixelRatio, Math.sqrt(pixels / (clientWidth * clientHeight)));
    const width = Math.round(clientWidth * ratio) || canvas.width;
    const height = Math.round(clientHeight * ratio) || canvas.height;
    if (width !== canvas.width || height !== canvas.height) {
      this.#renderer.setSize(width, height, false);
      // A canvas that CSS gives no size takes that of its pixels, and would grow with every frame.
      if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
    }
    return width / height;
  }
}
