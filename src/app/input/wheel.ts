const PIXELS_PER_NOTCH = 120;
const LINES_PER_NOTCH = 3;
/** A notch is reported as 50 to 120 pixels, depending on the system. Smaller steps come from a touchpad. */
const MIN_NOTCH_PIXELS = 50;

/** Positive is away from the player. */
export function wheelNotches({ deltaY, deltaMode }: Pick<WheelEvent, 'deltaY' | 'deltaMode'>): number {
  const pixels = Math.abs(deltaMode === 0 ? deltaY : (deltaY * PIXELS_PER_NOTCH) / LINES_PER_NOTCH);
  const notches = pixels / PIXELS_PER_NOTCH;
  const isNotched = deltaMode !== 0 || pixels >= MIN_NOTCH_PIXELS;
  return -Math.sign(deltaY) * (isNotched ? Math.max(1, Math.round(notches)) : notches);
}
