// The formats that are text, and how to tell them apart.
import { InputError, type Role } from '../../messages.ts';
import { breathe } from '../../work.ts';
import type { Contents } from '../source.ts';
import { withoutSummaryRows } from '../summary-rows.ts';
import { isAnnotation, readAnnotation } from './annotation.ts';
import { isCls, readCls } from './cls.ts';
import { isGct, readGct } from './gct.ts';
import { isMarket, readMarket } from './market.ts';
import {
  hasHeader,
  isHtseq,
  isStar,
  looksLikeHtseq,
  readEstimates,
  readHtseq,
  readStar,
} from './per-sample.ts';
import { isRes, readRes } from './res.ts';
import { isSeriesMatrix, readSeriesMatrix } from './series.ts';
import {
  isGmt,
  isGmx,
  isList,
  isPairs,
  looksLikeGmt,
  looksLikeGmx,
  looksLikePairs,
  readGmt,
  readGmx,
  readList,
  readPairs,
} from './sets.ts';
import { readSheet } from './sheet.ts';
import { isSoft, readSoft } from './soft.ts';
import { looksLikeMatrix, namesSamples, readExpressionTable } from './table.ts';
import { firstCell, type TextFile } from './text.ts';

type Test = (text: TextFile) => boolean | Promise<boolean>;

export interface Format {
  name: string;
  /** What it can serve as; the first is what it is taken for unless the user says. */
  roles: [Role, ...Role[]];
  /** Whether a file is of this format, when nothing is known of it. */
  is: Test;
  /** A laxer test, for when the user has said what the file is for. */
  suits?: Test;
  read: (text: TextFile) => Promise<Contents>;
}

const EXPRESSION: Format['roles'] = ['expression'];
const DESCRIBED: Format['roles'] = ['expression', 'samples'];
const always = () => true;

function table(name: string, is: Test): Format {
  return { name, roles: EXPRESSION, is, read: readExpressionTable };
}

function estimates(name: string, ...header: string[]): Format {
  return { name, roles: EXPRESSION, is: (text) => hasHeader(text, ...header), read: readEstimates };
}

function unlessSheet(test: Test): Test {
  return (text) => !namesSamples(text) && test(text);
}

/** Tried in order. */
const FORMATS: Format[] = [
  {
    name: 'GCT',
    roles: DESCRIBED,
    is: isGct,
    read: async (text) => withoutSummaryRows(text.name, await readGct(text)),
  },
  { name: '10x MatrixMarket', roles: EXPRESSION, is: isMarket, read: readMarket },
  { name: 'GEO series matrix', roles: DESCRIBED, is: isSeriesMatrix, read: readSeriesMatrix },
  { name: 'GEO data set (SOFT)', roles: DESCRIBED, is: isSoft, read: readSoft },
  { name: 'RES', roles: EXPRESSION, is: isRes, read: readRes },
  { name: 'CLS', roles: ['samples'], is: isCls, read: readCls },
  { name: 'STAR counts', roles: EXPRESSION, is: isStar, read: readStar },
  estimates('Salmon counts', 'EffectiveLength', 'NumReads'),
  estimates('RSEM counts', 'effective_length', 'expected_count'),
  estimates('kallisto counts', 'eff_length', 'est_counts'),
  table('featureCounts', (text) => hasHeader(text, 'Geneid', 'Strand', 'Length')),
  table('cBioPortal expression', (text) => hasHeader(text, 'Hugo_Symbol', 'Entrez_Gene_Id')),
  table('MeV table', (text) => hasHeader(text, 'GWEIGHT')),
  {
    name: 'cBioPortal clinical data',
    roles: ['samples'],
    is: (text) => firstCell(text.head[0]).startsWith('#') && hasHeader(text, 'PATIENT_ID'),
    read: readSheet,
  },
  { name: 'GMT', roles: ['sets'], is: unlessSheet(looksLikeGmt), suits: isGmt, read: readGmt },
  {
    name: 'Gene list',
    roles: ['sets'],
    is: unlessSheet(isList),
    suits: (text) => isList(text) || text.head.length === 1,
    read: readList,
  },
  {
    name: 'Probe annotation',
    roles: ['annotation'],
    is: unlessSheet(isAnnotation),
    suits: always,
    read: readAnnotation,
  },
  {
    name: 'HTSeq counts',
    roles: EXPRESSION,
    is: unlessSheet(looksLikeHtseq),
    suits: isHtseq,
    read: readHtseq,
  },
  {
    name: 'Table of sets',
    roles: ['sets'],
    is: unlessSheet(looksLikePairs),
    suits: isPairs,
    read: readPairs,
  },
  { name: 'GMX', roles: ['sets'], is: unlessSheet(looksLikeGmx), suits: isGmx, read: readGmx },
  { ...table('Expression table', looksLikeMatrix), suits: always },
  { name: 'Sample sheet', roles: ['samples'], is: always, read: readSheet },
];

export async function recognise(text: TextFile, role?: Role): Promise<Format> {
  for (const format of FORMATS) {
    const test = role ? format.roles.includes(role) && (format.suits ?? format.is) : format.is;
    if (test && (await test(text))) return format;
    await breathe(text.work);
  }
  throw new InputError(
    `${text.name} holds no gene sets. Give a GMT or GMX file, a table of two columns (set and gene), or a list of genes.`,
  );
}
