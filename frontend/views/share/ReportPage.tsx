// A report as one HTML file with no script, which asks for nothing from anywhere.
import { renderToStaticMarkup } from 'react-dom/server';
import { version } from '../../../package.json';
import type { Rename } from '../../analysis/outputs.ts';
import type { Note } from '../../messages.ts';
import { elementOf, type Drawing } from '../export/drawing.ts';
import { citationsFor } from './citations.ts';
import style from './report.css?inline';

export interface Section {
  title: string;
  paragraphs?: string[];
  /** The first row of each is its header. */
  tables?: { caption: string; rows: string[][] }[];
  figures?: { name: string; svg: Drawing }[];
  notes?: Note[];
  /** For the report's methods section. */
  methods?: string;
}

export interface Report {
  title: string;
  sections: Section[];
  seed: number;
  /** Whatever else decides the numbers. */
  settings: unknown;
}

/** A longer list starts folded. */
const FEW_NAMES = 4;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

function Table({ caption, rows: [head = [], ...rows] }: { caption: string; rows: string[][] }) {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {head.map((cell, j) => (
            <th key={j}>{cell}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {row.map((cell, j) => (
              <td key={j}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

async function draw(
  { title, paragraphs = [], tables = [], figures = [], notes = [] }: Section,
  rename: Rename,
) {
  const drawn = [];
  for (const { name, svg } of figures)
    drawn.push({ name, markup: (await elementOf(svg, rename)).outerHTML });
  if (paragraphs.length + tables.length + drawn.length + notes.length === 0) return null;
  return (
    <section key={title}>
      <h2>{rename(title)}</h2>
      {paragraphs.map((text, i) => (
        <p key={i}>{rename(text)}</p>
      ))}
      {tables.map(({ caption, rows }) => (
        <Table key={caption} caption={rename(caption)} rows={rows.map((row) => row.map(rename))} />
      ))}
      {drawn.map(({ name, markup }, i) => (
        <figure key={i}>
          <div dangerouslySetInnerHTML={{ __html: markup }} />
          <figcaption>{rename(name)}</figcaption>
        </figure>
      ))}
      {notes.map(({ text, names, important }, i) => {
        const said = important ? <b>{rename(text)}</b> : rename(text);
        return names ? (
          <details key={i} open={names.length <= FEW_NAMES}>
            <summary>{said}</summary>
            {names.map(rename).join('; ')}
          </details>
        ) : (
          <p key={i} className="note">
            {said}
          </p>
        );
      })}
    </section>
  );
}

export async function reportFile(
  { title, sections, seed, settings }: Report,
  rename: Rename,
): Promise<Blob> {
  const methods = sections.flatMap((section) => section.methods ?? []);
  const all = [...sections, { title: 'Methods', paragraphs: methods }, citationsFor(methods)];
  const body = [];
  for (const section of all) body.push(await draw(section, rename));
  const renamed = (_: string, value: unknown) =>
    typeof value === 'string' ? rename(value) : value;
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{rename(title)}</title>
        <style>{style}</style>
      </head>
      <body>
        <h1>{rename(title)}</h1>
        <p className="note">
          Eigenpath {version}, seed {seed}. Made on{' '}
          {new Date().toLocaleDateString('en-GB', { dateStyle: 'long' })}. For research use.
        </p>
        {body}
        <section>
          <h2>Settings</h2>
          <pre>{JSON.stringify(settings, renamed).replaceAll(',"', ', "')}</pre>
        </section>
      </body>
    </html>
  );
  return new Blob(['<!doctype html>', renderToStaticMarkup(page)], { type: 'text/html' });
}
