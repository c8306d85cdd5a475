// Storage may be blocked, full or hold something else under our key. The app then simply forgets on reload.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`propyard.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`propyard.${key}`, JSON.stringify(value));
  } catch {}
}
