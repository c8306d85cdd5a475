/** A made-up bad connection. Both are in milliseconds, of the round trip. */
export interface Lag {
  latency: number;
  jitter: number;
}

/** Holds back one direction's messages, and keeps them in order as a socket does. */
export function delayLine({ latency, jitter }: Lag): (deliver: () => void) => void {
  const waiting: { due: number; deliver: () => void }[] = [];
  function release(): void {
    while (waiting.length > 0 && waiting[0].due <= performance.now() + 0.5) waiting.shift()!.deliver();
    if (waiting.length > 0) setTimeout(release, waiting[0].due - performance.now());
  }
  return (deliver) => {
    if (latency <= 0 && jitter <= 0) return deliver();
    const delay = Math.max(0, latency / 2 + (Math.random() - 0.5) * jitter);
    if (waiting.push({ due: performance.now() + delay, deliver }) === 1) setTimeout(release, delay);
  };
}
