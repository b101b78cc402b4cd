import { expect, it } from 'vitest';
import { parseHostFile } from '../../frontend/host.ts';

const listing = (file) => JSON.stringify({ libraries: [{ title: 'Ours', file }] });

it('needs only a title and a file of each library', () => {
  expect(parseHostFile(listing('local/our library.eplib'))).toEqual({
    version: 1,
    libraries: [{ title: 'Ours', file: 'local/our library.eplib', summary: '', credit: '' }],
  });
});

it('names a key that it does not know, and uses the rest', () => {
  expect(parseHostFile('{"library": []}').warning).toContain('“library”');
});

it.each([
  ['{"libraries": [', /eigenpath\.json cannot be used: Invalid JSON/],
  ['{"version": 2}', /at version: .*version 1 only/],
  ['{"libraries": [{"file": "a.eplib"}]}', /at libraries\.0\.title/],
  [listing('https://example.org/a.eplib'), /at libraries\.0\.file: Give a path on this site/],
  [listing('//example.org/a.eplib'), /Give a path on this site/],
])('says what is wrong with %s', (text, message) => {
  expect(() => parseHostFile(text)).toThrow(message);
});
