import { expect, it } from 'vitest';
import { matchSets } from '../../frontend/study/sets.ts';
import { startWork } from '../support/engine.js';
import { gaussians, times } from '../support/simulate.js';

const work = startWork(1);
const names = times(30, (i) => `G${i}`);
const genes = {
  names,
  rows: names,
  recipe: {},
  find: (member) => (names.includes(member.toUpperCase()) ? Number(member.slice(1)) : undefined),
};
const match = (sets) => matchSets(work, sets, genes, { minSize: 3, maxSize: null });

it('counts a gene once however often, and however spelled, a set lists it', async () => {
  const normal = gaussians(5);
  const member = () => `${normal() > 1 ? 'g' : 'G'}${Math.floor(Math.abs(20 * normal()))}`;
  const sets = times(200, (i) => ({
    name: `S${i}`,
    description: '',
    genes: times(i % 25, member),
  }));
  const expected = sets
    .map(({ name, genes: listed }) => {
      const found = names.filter((gene) => listed.some((each) => each.toUpperCase() === gene));
      const lost = new Set(listed.filter((each) => genes.find(each) === undefined));
      return { name, found, listed: found.length + lost.size };
    })
    .filter(({ found }) => found.length >= 3);

  const result = await match(sets);
  const actual = result.sets.map(({ name, members, listed }) => ({
    name,
    found: Array.from(members, (gene) => result.genes.names[gene]),
    listed,
  }));
  expect(actual).toEqual(expected);
});

it('numbers different sets of one name, and uses a repeated set once', async () => {
  const set = (name, from) => ({ name, description: '', genes: names.slice(from, from + 3) });
  const { sets, notes } = await match([
    set('A', 0),
    set('A (2)', 1),
    set('A', 2),
    set('A', 0),
    set('A', 3),
    set('A', 2),
  ]);
  expect(sets.map(({ name }) => name)).toEqual(['A', 'A (2)', 'A (3)', 'A (4)']);
  expect(notes.map((note) => note.names)).toEqual([
    ['A', 'A (3)'],
    ['A (3)', 'A (4)'],
  ]);
});
