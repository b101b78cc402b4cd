import { gzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { LIMITS } from '../../frontend/study/limits.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { fileOf, startWork } from '../support/engine.js';
import { readerOn, refusal, tabbed } from '../support/reading.js';

const work = startWork();
const { read } = readerOn(work);
const bytes = (text) => new TextEncoder().encode(text);

/** A file of many copies of one blob, which take no memory. It counts the bytes read from it. */
function repeated(start, part, copies) {
  const piece = new Blob([part]);
  const file = { name: 'large', blob: new Blob([start, ...Array(copies).fill(piece)]), share: 0 };
  const onProgress = ({ share }) => (file.share = Math.max(file.share, share));
  return { file, watched: { ...work, onProgress } };
}

/** A zip whose directory says that its only file unpacks to `size` bytes. */
function declaring(files, size) {
  const zip = Buffer.from(zipSync(files));
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

it.each([
  [
    'a GCT',
    tabbed('#1.2', '1000000|1000', 'Name|Description|A', 'X|x|1'),
    /limit of 250,000,000 values/,
  ],
  [
    'a MatrixMarket file',
    tabbed('%%MatrixMarket matrix coordinate real general', '9 9000000000 1', '1 1 1'),
    /limit of 5,000,000 rows/,
  ],
  ['a zip', declaring({ a: bytes('gene') }, 0xf0000000), /limit of 3,072 MB/],
  [
    'a workbook',
    declaring(
      {
        'xl/workbook.xml': bytes('<workbook><sheet name="a" r:id="1"/></workbook>'),
        'xl/_rels/workbook.xml.rels': bytes('<r><Relationship Id="1" Target="s.xml"/></r>'),
        'xl/s.xml': bytes('<worksheet/>'),
      },
      2 ** 31,
    ),
    /limit of 1,024 MB/,
  ],
])('refuses %s from the size that it declares', async (_, content, limit) => {
  expect((await refusal(read(content))).message).toMatch(limit);
});

it('refuses a zip that holds more than it declares', async () => {
  const error = await refusal(read(declaring({ a: new Uint8Array(2 ** 22).fill(65) }, 10)));
  expect(error.message).toMatch(/damaged/);
});

it('refuses a gzip file from its trailer, without reading it', async () => {
  const member = gzipSync(new Uint8Array(2 ** 24).fill(10));
  const { file, watched } = repeated('', member, 200);
  const trailer = Uint32Array.of(200 * 2 ** 24);
  const blob = new Blob([file.blob.slice(0, -4), trailer]);
  expect((await refusal(readSource(watched, { ...file, blob }))).message).toMatch(
    /limit of 3,072 MB/,
  );
  expect(file.share).toBe(0);
});

it.each([
  [
    'too many values',
    `gene${'\tS'.repeat(1000)}\n`,
    `G${'\t1'.repeat(1000)}\n`.repeat(1000),
    600,
    'expression',
    /limit of 250,000,000 values/,
  ],
  [
    'an endless line',
    '',
    'a'.repeat(2 ** 20),
    400,
    'expression',
    /line longer than the limit of 16 MB/,
  ],
  [
    'too long a sheet',
    'sample,group\n',
    'S1,a\n'.repeat(200_000),
    200,
    'samples',
    /limit of 128 MB/,
  ],
])('refuses a file with %s from its start', async (_, start, part, copies, role, limit) => {
  const { file, watched } = repeated(start, part, copies);
  expect((await refusal(readSource(watched, file, role))).message).toMatch(limit);
  expect(file.share).toBeLessThan(0.1);
});

it('refuses a table with too many columns', async () => {
  const error = await refusal(read(`gene${'\ta'.repeat(LIMITS.columns)}\n`));
  expect(error.message).toMatch(/limit of 200,000 columns/);
});

it('stops reading when it is cancelled', async () => {
  const stop = new AbortController();
  const file = fileOf('a', `gene\tA\tB\n${'G\t1\t2\n'.repeat(2e6)}`);
  const onProgress = ({ share }) => share > 0.5 && stop.abort();
  await expect(
    readSource({ ...work, signal: stop.signal, onProgress }, file, 'expression'),
  ).rejects.toMatchObject({ name: 'AbortError' });
});
