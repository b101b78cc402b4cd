import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eigenpath, parseTsv } from './command.js';

/** Runs `eigenpath gsea`, and returns what it printed, the files it wrote and gsea.tsv's rows. */
export async function gseaCommand(...args) {
  const out = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  const result = await eigenpath('gsea', '--out', out, ...args);
  const files = Object.fromEntries(
    readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]),
  );
  rmSync(out, { recursive: true });
  return { ...result, files, rows: files['gsea.tsv'] && parseTsv(files['gsea.tsv']) };
}
