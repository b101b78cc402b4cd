import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readLibraries, readLibrary, writeLibrary } from '../../frontend/analysis/library/file.ts';
import {
  editEntries,
  EMPTY_LIBRARY,
  libraryOf,
  mergeLibraries,
  removeEntries,
  unpack,
} from '../../frontend/analysis/library/library.ts';
import { fileOf } from '../support/engine.js';
import { nestedSets, onlyOn, treated } from '../support/libraries.js';
import { times } from '../support/simulate.js';
import { largestDifference } from '../support/studies.js';

const work = {};
const FIRST = readFileSync(new URL('../fixtures/library-1.eplib', import.meta.url));
const read = (bytes) => readLibrary(work, fileOf('my.eplib', bytes));
const bytesOf = async (library) =>
  Buffer.from(await (await writeLibrary(work, library)).arrayBuffer());
const sets = nestedSets(40);

describe('the file', () => {
  it('opens as format 1 wrote it', async () => {
    const { sets, signatures } = unpack(await read(FIRST));
    expect(sets.map(({ title }) => title)).toEqual(['Apoptosis', 'Interferon-α', 'NF-κB']);
    expect(signatures.map(({ sample }) => sample)).toEqual(['d2', 'd10', 's1']);
    expect(signatures[1]).toEqual({
      sample: 'd10',
      study: 'Müller 2020',
      condition: 'LPS',
      description: 'LPS over medium',
      organism: 'human',
      collection: 'tiny.gmt',
      fingerprint: Float64Array.of(-4.5, NaN, 1 / 128),
      pef: Float64Array.of(-2.5, NaN, 0),
      sbef: Float64Array.of(-1, NaN, 0),
    });
  });

  it('is written byte for byte as it is documented', async () => {
    expect(await bytesOf(await libraryOf(work, unpack(await read(FIRST))))).toEqual(FIRST);
  });

  it('keeps thousands of signatures to the stated precision', async () => {
    const signatures = times(2100, (i) => treated(sets, 1 + (i % 7), i));
    const back = unpack(await read(await bytesOf(await libraryOf(work, { sets, signatures }))));
    const order = sets.map(({ name }) => back.sets.findIndex((set) => set.name === name));
    const worst = (layer) =>
      Math.max(
        ...signatures.map((each, i) =>
          largestDifference(
            order.map((j) => back.signatures[i][layer][j]),
            [...each[layer]],
          ),
        ),
      );
    expect(worst('fingerprint')).toBeLessThanOrEqual(1 / 256);
    expect(worst('pef')).toBeLessThan(1e-6);
    expect(worst('sbef')).toBe(0);
  });

  it('can be empty', async () => {
    expect(await read(await bytesOf(EMPTY_LIBRARY))).toEqual(EMPTY_LIBRARY);
  });

  it('is refused by name if any byte is changed or it is cut anywhere', async () => {
    const refusal = { name: 'InputError', message: expect.stringContaining('my.eplib is ') };
    for (let i = 0; i < FIRST.length; i++) {
      const changed = FIRST.map((byte, j) => (j === i ? byte ^ 4 : byte));
      await expect(read(changed)).rejects.toMatchObject(refusal);
      await expect(read(FIRST.subarray(0, i))).rejects.toMatchObject(refusal);
    }
  });

  it.each([
    ['a table', 'set\tS1\nA\t1\nB\t2\n', /not a signature library/],
    ['a newer format', FIRST.map((byte, i) => (i === 8 ? 2 : byte)), /format 2.*newer Eigenpath/],
    ['two files joined', Buffer.concat([FIRST, FIRST]), /joined end to end/],
    ['changed line ends', FIRST.filter((byte) => byte !== 13), /copied as text/],
  ])('says what is wrong with %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it('is refused if its checksums hold but its values do not fit', async () => {
    const library = await read(FIRST);
    const [entry] = library.entries;
    for (const wrong of [
      { values: entry.values.subarray(1) },
      { tested: Uint8Array.of(0b1011) },
      { values: entry.values.map((byte, i) => (i === 6 ? 9 : byte)) },
    ]) {
      const bytes = await bytesOf({ ...library, entries: [{ ...entry, ...wrong }] });
      await expect(read(bytes)).rejects.toThrow(/do not fit its pathways/);
    }
  });
});

describe('merging', () => {
  const keeps = [(i) => i < 30, (i) => i % 3 > 0, () => true];
  const studies = keeps.map((keep, s) =>
    times(4, (i) => onlyOn(treated(sets, 1 + s, 10 * s + i, { study: `GSE${9 + s}` }), keep)),
  );
  const whole = () => libraryOf(work, { sets, signatures: studies.flat() });

  it('gives the bytes of a single run, in whatever order the studies come', async () => {
    const files = await Promise.all(
      studies.map(async (signatures, s) => {
        const own = nestedSets(40).map((set) => ({ ...set, genes: set.genes.toReversed() }));
        return fileOf(
          `${s}.eplib`,
          await bytesOf(await libraryOf(work, { sets: own, signatures })),
        );
      }),
    );
    const expected = await bytesOf(await whole());
    for (const order of [files, files.toReversed()])
      expect(await bytesOf((await readLibraries(work, order)).library)).toEqual(expected);
  });

  it('keeps a repeated signature once, and names it', async () => {
    const again = await libraryOf(work, { sets, signatures: [studies[0][1]] });
    const { library, notes } = await mergeLibraries(work, [await whole(), again]);
    expect(library).toEqual(await whole());
    expect(notes).toMatchObject([{ names: ['GSE9: s1'] }]);
  });

  it('keeps both of two different signatures with one name, and says so', async () => {
    const other = treated(sets, 5, 99, { study: 'GSE9', sample: 's1' });
    const { library, notes } = await mergeLibraries(work, [
      await whole(),
      await libraryOf(work, { sets, signatures: [other] }),
    ]);
    expect(library.entries).toHaveLength(13);
    expect(notes).toMatchObject([{ names: ['GSE9: s1'], important: true }]);
  });

  it('is undone by removing, which also drops pathways that nothing tests', async () => {
    const library = await whole();
    const gone = library.entries.filter(({ study }) => study !== 'GSE9');
    const left = (await removeEntries(work, library, gone)).library;
    expect(left.pathways).toHaveLength(30);
    expect(left).toEqual(await libraryOf(work, { sets, signatures: studies[0] }));
  });

  it('edits the chosen entries alone, and finds them in a copy of the library', async () => {
    const library = await whole();
    const copy = await read(await bytesOf(library));
    const edited = await editEntries(work, copy, [library.entries[5]], { study: 'A' });
    const [first, ...rest] = edited.library.entries;
    expect(first).toEqual({ ...library.entries[5], study: 'A' });
    expect(rest).toEqual(library.entries.toSpliced(5, 1));
  });
});
