/** Asks for raw mouse input, then for the ordinary kind. Browsers refuse both for a moment after Escape. */
export async function lockPointer(element: HTMLElement): Promise<boolean> {
  for (const options of [{ unadjustedMovement: true }, undefined]) {
    try {
      await element.requestPointerLock(options);
      return true;
    } catch {}
  }
  return false;
}
