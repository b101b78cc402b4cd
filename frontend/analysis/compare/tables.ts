// A comparison of methods as words and files.
import { at, countOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { notesOutput, records, type Cell, type Outputs } from '../outputs.ts';
import { METHOD_NAMES } from '../score/wording.ts';
import { ALPHA } from '../wording.ts';
import { isHit, type ComparedSet, type Comparison, type Consensus } from './compare.ts';

export const CHOOSE_FIRST =
  'Each p is adjusted within its own method, so reporting whichever method gives the smallest would overstate the evidence.';

const list = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

export function describeAgreement({ sets, methods }: Comparison): string {
  const count = (wanted: Consensus) => countOf(sets, ({ consensus }) => consensus === wanted);
  const found = sets.length - count('none');
  const all = counted(sets.length, 'pathway');
  if (found === 0)
    return `None of the ${methods.length} methods finds any of ${all} significant, at an adjusted p below ${ALPHA}.`;
  const most = countOf(sets, ({ hits }) => 2 * hits > methods.length);
  const opposite = count('opposite');
  return `Of ${all}, ${whole(found)} ${found === 1 ? 'is' : 'are'} significant by at least one method, ${whole(most)} by most and ${whole(count('all'))} by all, at an adjusted p below ${ALPHA}. ${opposite > 0 ? `For ${whole(opposite)}, methods find` : 'No two methods find'} opposite directions.`;
}

/** Which methods find a set significant, and the likely reason if the others do not. */
export function explainSet({ methods }: Comparison, set: ComparedSet): string {
  const { verdicts, consensus, genes } = set;
  if (consensus === 'none') return 'No method finds it significant.';
  const finders = methods.flatMap(({ method }, m) => (isHit(verdicts[m]) ? method : []));
  const said = `Significant by ${list(finders.map((method) => METHOD_NAMES[method]))}.`;
  if (consensus === 'all') return said;
  if (countOf(verdicts, Boolean) === 1) return `${said} No other method tested it.`;
  if (consensus === 'opposite')
    return `${said} They disagree on its direction. PLAGE and combined z follow the genes themselves, while the others measure them against all other genes, which may have moved further.`;
  if (verdicts.some((verdict) => isHit(verdict) && verdict?.direction === 'mixed') && genes)
    return `${said} With ${counted(genes.up, 'gene')} up and ${genes.down} down, changes can cancel in a method that adds them.`;
  const alone = (method: string) => method === 'plage' || method === 'zscore';
  const rivalled = methods.some(({ method }) => !alone(method));
  if (rivalled && finders.every(alone))
    return `${said} Its genes change, but need not stand out from the other genes, which is what the rank-based methods ask.`;
  return `${said} By the rest it falls short of the threshold.`;
}

/** For a methods paragraph. */
export function describeComparison({ methods }: Comparison): string {
  return [
    `The question was put to ${list(methods.map(({ name }) => name))}.`,
    ...methods.map(({ description }) => description),
    'Within each method, sets were ranked by the size of their statistic and p-values were adjusted for the family-wise error. Agreement is Spearman’s correlation of those ranks.',
  ].join(' ');
}

function* setRecords({ sets, methods }: Comparison): Generator<Record<string, Cell>> {
  for (const { name, size, consensus, hits, meanRank, verdicts } of sets) {
    const cells = methods.flatMap(({ method }, m): [string, Cell][] => {
      const { rank, statistic, direction, pFwer, q } = verdicts[m] ?? {};
      return Object.entries({ rank, statistic, direction, p_fwer: pFwer, q }).map(
        ([key, value]) => [`${method}_${key}`, value ?? null],
      );
    });
    yield { set: name, size, consensus, hits, mean_rank: meanRank, ...Object.fromEntries(cells) };
  }
}

function pairRecords({ methods, correlations, shared }: Comparison): Record<string, Cell>[] {
  return methods.flatMap((first, a) =>
    methods
      .map((second, b) => ({
        first: first.method,
        second: second.method,
        rank_correlation: at(at(correlations, a), b),
        hits_first: at(at(shared, a), a),
        hits_second: at(at(shared, b), b),
        hits_both: at(at(shared, a), b),
      }))
      .slice(a + 1),
  );
}

export function comparisonOutputs(comparison: Comparison): Outputs {
  return {
    'methods.tsv': records(() => setRecords(comparison)),
    'agreement.tsv': records(() => pairRecords(comparison)),
    'notes.txt': notesOutput([...comparison.notes, ...comparison.methodNotes]),
  };
}
