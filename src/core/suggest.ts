/** More choices than this are too many to list in one message. */
const MAX_LISTED = 14;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}

/**
 * For formats that allow keys of any name: of those `given`, the ones that look like a slip for a `known` one which
 * is absent. Each as a sentence.
 */
export function describeSlips(given: readonly string[], known: readonly string[]): string[] {
  const typed = given.slice(0, 1000).map((key) => key.toLowerCase());
  const absent = known.filter((key) => !typed.includes(key.toLowerCase()));
  const letters = (key: string) => [...key.toLowerCase()].sort().join('');
  // Another number at the end is another key.
  const isSlip = (word: string, key: string) =>
    word.length > 4 &&
    Math.abs(word.length - key.length) < 2 &&
    ![word, key].some((name) => /\d$/.test(name)) &&
    editDistance(word, key.toLowerCase()) <= (letters(word) === letters(key) ? 2 : 1);
  return typed.flatMap((word, at) => {
    const meant = !known.some((key) => key.toLowerCase() === word) && absent.find((key) => isSlip(word, key));
    return meant ? `Unknown key ${JSON.stringify(given[at])}. Did you mean "${meant}"?` : [];
  });
}

/** A sentence such as `Unknown model "cub". Did you mean "cube"?` */
export function describeUnknown(what: string, word: string, choices: readonly string[]): string {
  const typed = word.slice(0, 80);
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const edits = editDistance(typed.toLowerCase(), choice.toLowerCase());
    if (edits < least && edits < Math.max(typed.length, choice.length)) [nearest, least] = [choice, edits];
  }
  const opening = `Unknown ${what} ${JSON.stringify(typed)}.`;
  if (nearest !== undefined) return `${opening} Did you mean "${nearest}"?`;
  return choices.length > 0 && choices.length <= MAX_LISTED
    ? `${opening} Choose from: ${choices.join(', ')}.`
    : opening;
}
