// A result as files. Each is made line by line, because the scores alone can be hundreds of MB.
import { at } from '../collections.ts';
import type { Note } from '../messages.ts';
import type { Result } from './analyser.ts';
import type { Answer, Finding } from './findings.ts';
import type { Signatures } from './signatures.ts';
import { describeDirection } from './wording.ts';

type Cell = string | number | null;

function formatCell(cell: Cell): string {
  if (cell === null) return 'NA';
  if (typeof cell === 'number') return Number.isNaN(cell) ? 'NA' : String(cell);
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function line(cells: readonly Cell[]): string {
  return `${cells.map(formatCell).join('\t')}\n`;
}

function* scoreLines({ study, activity }: Result): Generator<string> {
  yield line(['set', ...study.samples.names]);
  for (const [set, { name }] of study.pathways.sets.entries()) {
    yield `${formatCell(name)}\t${at(activity.scores, set).join('\t')}\n`;
  }
}

function* weightLines({ study: { pathways }, activity }: Result): Generator<string> {
  yield line(['set', 'gene', 'weight']);
  for (const [set, { name, members }] of pathways.sets.entries()) {
    const weights = at(activity.weights, set);
    yield Array.from(members, (gene, i) =>
      line([name, at(pathways.genes.names, gene), at(weights, i)]),
    ).join('');
  }
}

function qualityOf({ study, activity }: Result, set: number): Record<string, Cell> {
  return {
    listed: at(study.pathways.sets, set).listed,
    variance_explained: at(activity.varianceExplained, set),
    noise_baseline: at(activity.noiseBaseline, set),
    unstable: activity.unstable[set] ? 'TRUE' : 'FALSE',
    outlier: study.samples.names[at(activity.outlier, set)] ?? null,
  };
}

function testOf({ plan }: Answer, finding: Finding): Record<string, Cell> {
  return {
    statistic: finding.statistic,
    direction: finding.direction,
    p: finding.p,
    q: finding.q,
    p_fwer: finding.pFwer,
    p_perm: finding.pPerm,
    p_stepdown: finding.pStepdown,
    p_maxt: finding.pMaxt,
    effect: finding.effect,
    change: describeDirection(plan, finding),
    genes_up: finding.genesUp,
    genes_down: finding.genesDown,
    ...(plan.question.kind === 'anova' && { highest: finding.highest, lowest: finding.lowest }),
  };
}

function* setLines(result: Result, answer: Answer | null): Generator<string> {
  const { sets } = result.study.pathways;
  for (let row = 0; row < sets.length; row++) {
    const finding = answer?.findings[row];
    const set = finding?.set ?? row;
    const { name, members } = at(sets, set);
    const cells = {
      set: name,
      size: members.length,
      ...(answer && finding && testOf(answer, finding)),
      ...qualityOf(result, set),
    };
    if (row === 0) yield line(Object.keys(cells));
    yield line(Object.values(cells));
  }
}

function* noteLines({ notes }: { notes: Note[] }): Generator<string> {
  for (const { text, names = [] } of notes) yield [text, ...names].join('\n    ') + '\n';
}

/** The lines of each output file, by its name. */
export type Outputs = Record<string, () => Iterable<string>>;

export function outputsOf(result: Result): Outputs {
  const { answer } = result;
  return {
    ...(answer && { 'tests.tsv': () => setLines(result, answer) }),
    'scores.tsv': () => scoreLines(result),
    'weights.tsv': () => weightLines(result),
    'sets.tsv': () => setLines(result, null),
    'notes.txt': () => noteLines(result),
  };
}

export function signatureOutputsOf(signatures: Signatures): Outputs {
  const { sets, columns } = signatures;
  const table = (kind: 'pef' | 'sbef') => [
    line(['set', ...columns.map(({ sample }) => sample)]),
    ...sets.map(({ name }, set) => line([name, ...columns.map((column) => at(column[kind], set))])),
  ];
  return {
    'pef.tsv': () => table('pef'),
    'sbef.tsv': () => table('sbef'),
    'notes.txt': () => noteLines(signatures),
  };
}
