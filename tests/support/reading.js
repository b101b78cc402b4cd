import { readFileSync } from 'node:fs';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { fileOf } from './engine.js';

/** Lines in which | stands for a tab. */
export const tabbed = (...lines) => lines.map((line) => `${line.replaceAll('|', '\t')}\n`).join('');

export const binary = (name) =>
  readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

export const columnsOf = (columns) =>
  Object.fromEntries(columns.map(({ name, cells, labels }) => [name, cells ?? labels]));

export const valuesOf = ({ rows }) => rows.map((row) => [...row]);

/** Helpers that take files as an object, from name to content, and read them as the page does. */
export function readerOn(work) {
  async function readAll(files, options) {
    const given = Object.entries(files).map(([name, content]) => fileOf(name, content));
    const { sources, errors } = await readSources(work, given, options);
    if (errors.length > 0) throw errors[0];
    return sources;
  }

  async function join(files, changes) {
    const sources = Array.isArray(files) ? files : await readAll(files);
    const [analyser, settings] = [new Analyser(), { ...DEFAULT_SETTINGS, ...changes }];
    const table = await analyser.gather(work, sources, settings);
    const { samples, notes } = await analyser.join(work, sources, settings);
    return {
      samples: samples.names,
      genes: table.expression.labels[0].cells,
      values: valuesOf(table.expression),
      columns: columnsOf(samples.columns),
      notes: [...table.notes, ...notes],
    };
  }

  const read = async (content, role, name = 'file.txt') =>
    (await readAll({ [name]: content }, { role }))[0];
  return { read, readAll, join };
}

/** The error that a promise is rejected with. */
export const refusal = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => (error.name === 'InputError' ? error : Promise.reject(error)),
  );

export const noteAbout = ({ notes }, pattern) => notes.find(({ text }) => pattern.test(text));
