import { createHash, timingSafeEqual } from 'node:crypto';

export function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** It takes as long whatever the guess. Stray spaces, as pasting brings, do not count. */
export function isSecret(guess: string, secret: string): boolean {
  return timingSafeEqual(digest(guess.trim().normalize()), digest(secret.trim().normalize()));
}
