// What names of genes and samples, and the headers above them, look like.
import { countOf, unique } from '../collections.ts';

/** A header over sample names. */
export const SAMPLE_HEADER = /sample|patient|subject|donor|barcode|specimen|biops|^run$/i;

/** Something measured on a sample that is not a gene. */
export const SAMPLE_PROPERTY =
  /^(age|sex|gender|batch|group|condition|treatment|class|label|time|timepoint|days?|hours?|dose|bmi|rin|e?weight|eorder|replicate|stage|grade|status|response|event|patient|subject|donor|(os|dfs|pfs)[ ._](months|days|time|status))([ ._]?(id|years|\(.*\)))?$/i;

/** Part of a single cell's name. A library's index has at most ten letters. */
export const BARCODE = /[ACGT]{12}/;

const PROBE = /^(\S+_(at|st)|ILMN_\d+|A_\d\d_P\d+|TC\d\d\w+\.\w+\.\d)$/;
const ACCESSION =
  /^(ENS[A-Z]*[GT]\d{6,}|[NX][MR]_\d+|Y[A-P][LR]\d{3}[WC]|AT[1-5CM]G\d{5}|FBgn\d|WBGene\d)/;
const SYMBOL = /^[A-Za-z][A-Za-z\d.-]{1,14}$/;

/** An even spread of at most 400, since sorted names are alike at the start. */
function some(names: readonly string[]): string[] {
  const step = Math.ceil(names.length / 400);
  return names.filter((name, i) => name && i % step === 0);
}

function mostly(names: readonly string[], pattern: RegExp, share: number): boolean {
  return countOf(names, (name) => pattern.test(name)) > share * names.length;
}

export function lookLikeProbes(names: readonly string[]): boolean {
  return mostly(some(names), PROBE, 0.5);
}

/** Probes and database accessions, which no sample is named like. */
export function lookLikeAccessions(names: readonly string[]): boolean {
  return mostly(some(names), ACCESSION, 0.5) || lookLikeProbes(names);
}

/** Sample names are a few stems with numbers; gene symbols have many stems. */
export function lookLikeGenes(names: readonly string[]): boolean {
  if (lookLikeAccessions(names)) return true;
  const tried = unique(some(names));
  const stems = unique(tried.map((name) => name.replace(/[\d.-].*/, ''))).length;
  return mostly(tried, SYMBOL, 0.8) && stems >= Math.max(10, tried.length / 4);
}

/** How many of `names` are known. */
export function overlap(names: readonly string[], known: ReadonlySet<string>): number {
  return countOf(names, (name) => known.has(name));
}
