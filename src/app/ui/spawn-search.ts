import type { Listing } from '../../assets/model.ts';

export interface SpawnEntry {
  name: string;
  listing: Listing;
}

/** The entries that have every word of `query`. Those whose label or name starts with it come first. */
export function searchEntries(entries: readonly SpawnEntry[], query: string): SpawnEntry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(' ');
  function rank({ name, listing }: SpawnEntry): number {
    const titles = [name, listing.label.toLowerCase()];
    if (titles.includes(phrase)) return 0;
    if (titles.some((title) => title.startsWith(phrase))) return 1;
    return titles.some((title) => title.includes(phrase)) ? 2 : 3;
  }
  return entries
    .filter(({ name, listing: { label, category, tags = [] } }) => {
      const text = [name, label, category, ...tags].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** By category, in the order that they first appear. */
export function groupEntries(entries: readonly SpawnEntry[]): Map<string, SpawnEntry[]> {
  const groups = new Map<string, SpawnEntry[]>();
  for (const entry of entries) {
    const { category } = entry.listing;
    if (!groups.has(category)) groups.set(category, []);
    groups.get(category)!.push(entry);
  }
  return groups;
}
