import { expect, test } from 'vitest';
import { searchEntries } from '../../src/app/ui/spawn-search.ts';

test('a search needs every word, in any case and order, and puts the closest name first', () => {
  const entries = [
    { name: 'pin', listing: { label: 'Pin', category: 'Toys', tags: ['ball game'] } },
    { name: 'beach', listing: { label: 'Beach ball', category: 'Toys' } },
    { name: 'balloon', listing: { label: 'Balloon', category: 'Air' } },
    { name: 'ball', listing: { label: 'Ball', category: 'Basics' } },
  ];
  const found = (query) => searchEntries(entries, query).map(({ name }) => name);
  expect(found(' BALL ')).toEqual(['ball', 'balloon', 'beach', 'pin']);
  expect([found('toys bea'), found('ba(')]).toEqual([['beach'], []]);
});
