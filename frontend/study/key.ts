// Finds the column of a sheet that names the samples.
import { at, bestOf, countOf, indicesOf, unique } from '../collections.ts';
import { InputError, quoted } from '../messages.ts';
import { mapGently, type Work } from '../work.ts';
import type { Column, Samples } from './columns.ts';
import { matchedIn, matchExactly, matchLoosely, matchSpellings, type NameMatch } from './names.ts';
import type { TextColumn } from './source.ts';
import { SAMPLE_HEADER } from './vocabulary.ts';

export interface Key {
  /** The sheet, which is not as it was read if it had no header or had samples in columns. */
  columns: TextColumn[];
  key: TextColumn;
  /** Whether it matched the samples' own names, and not a column of an earlier sheet. */
  direct: boolean;
  match: NameMatch;
}

/** Joining by these would be joining by position. */
function isRowNumbers({ name, cells }: TextColumn): boolean {
  const first = Number(cells[0]);
  return (
    /^(column \d|x|#|n[or]\.?|row|index|\.\.\.1|unnamed: 0)$/i.test(name) &&
    first <= 1 &&
    cells.every((cell, i) => Number(cell) === first + i)
  );
}

/** Earlier sheets can supply the names too: a patient's row then serves all their samples. */
function anchorsFor(
  key: TextColumn,
  columns: readonly Column[],
  varied: readonly Column[],
): Column[] {
  const namesake = columns.filter(({ name }) => name.toLowerCase() === key.name.toLowerCase());
  return namesake.length > 0 && (SAMPLE_HEADER.test(key.name) || /id$/i.test(key.name))
    ? namesake
    : varied.slice(0, 20);
}

async function candidatesIn(work: Work, columns: TextColumn[], samples: Samples): Promise<Key[]> {
  const keys = columns.filter(
    ({ cells }, j) => j === 0 || unique(cells).length * 2 > countOf(cells, Boolean),
  );
  const direct = (matcher: typeof matchExactly, among: TextColumn[]) =>
    mapGently(work, among, (key) => ({
      columns,
      key,
      direct: true,
      match: matcher(samples.names, key.cells),
    }));
  const most = (found: Key[]) => found.reduce((n, { match }) => Math.max(n, matchedIn(match)), 0);

  const exact = await direct(matchExactly, keys);
  if (most(exact) === samples.names.length) return exact;
  const spelled = await direct(matchSpellings, keys);
  if (most(spelled) * 2 > samples.names.length) return spelled;

  const others = samples.columns.slice(1);
  const varied = others.filter(
    ({ labels, numbers }) => !numbers && unique(labels).length * 4 > labels.length,
  );
  const linked = await mapGently(work, keys, (key) =>
    anchorsFor(key, others, varied).map(({ labels }) => ({
      columns,
      key,
      direct: false,
      match: matchSpellings(
        labels.map((label) => label ?? ''),
        key.cells,
      ),
    })),
  );
  // Typed groups and sheets that cover a few samples are still theirs, if the names are exact.
  if (most(spelled) > 0 && most(spelled) * 2 >= at(columns, 0).cells.length) return spelled;
  const loose = await direct(matchLoosely, keys.filter((key) => !isRowNumbers(key)).slice(0, 20));
  // A few names can match in these ways by chance.
  const convincing = ({ match, key }: Key) =>
    matchedIn(match) * 2 >= Math.min(samples.names.length, key.cells.length);
  return [...spelled, ...[...linked.flat(), ...loose].filter(convincing)];
}

function scoreOf({ match, key, direct }: Key): number {
  const doubt = (match.partial ? 0.4 : 0) + (direct ? 0 : 0.2) + (isRowNumbers(key) ? 0.3 : 0);
  return matchedIn(match) - doubt + (SAMPLE_HEADER.test(key.name) ? 0.05 : 0);
}

function choose(file: string, found: Key[], sampleColumn: string | null): Key | undefined {
  const matched = found.filter(({ match }) => matchedIn(match) > 0);
  const chosen = matched.filter(
    ({ key }) => key.name.toLowerCase() === sampleColumn?.toLowerCase(),
  );
  const best = bestOf(chosen.length > 0 ? chosen : matched, scoreOf);
  if (!best || chosen.length > 0) return best;

  const choiceOf = ({ key }: Key) => ({
    label: `Use ${key.name}`,
    patch: { sampleColumn: key.name },
  });
  if (isRowNumbers(best.key)) {
    throw new InputError(
      `Only ${quoted(best.key.name)} of ${file} fits the samples’ names, and it may just number the rows. If it does, add a column of sample names.`,
      { choices: [choiceOf(best)] },
    );
  }
  const rival = matched.find(
    (other) =>
      other.key !== best.key &&
      scoreOf(other) === scoreOf(best) &&
      String(other.match.rows) !== String(best.match.rows),
  );
  if (!rival) return best;
  throw new InputError(
    `Columns ${quoted(best.key.name)} and ${quoted(rival.key.name)} of ${file} both fit the samples’ names, but pair them with different rows. Which one names the samples?`,
    { choices: [best, rival].map(choiceOf) },
  );
}

function withHeaderAsRow(columns: TextColumn[]): TextColumn[] {
  return columns.map(({ name, cells }, j) => {
    const blank = `column ${j + 1}`;
    return { name: blank, cells: [name === blank ? '' : name, ...cells] };
  });
}

function turned([first, ...rest]: TextColumn[]): TextColumn[] {
  return [
    { name: first?.name ?? '', cells: rest.map(({ name }) => name) },
    ...indicesOf(first?.cells.slice(0, 1000) ?? []).map((i) => ({
      name: first?.cells[i] || `row ${i + 2}`,
      cells: rest.map(({ cells }) => at(cells, i)),
    })),
  ];
}

export async function findKey(
  work: Work,
  file: string,
  columns: TextColumn[],
  samples: Samples,
  sampleColumn: string | null,
): Promise<Key | undefined> {
  if (columns.length === 0) return undefined;
  const attempt = async (sheet: TextColumn[]) =>
    choose(file, await candidatesIn(work, sheet, samples), sampleColumn);
  const found = await attempt(columns);
  if (!found) {
    const header = matchSpellings(
      samples.names,
      columns.map(({ name }) => name),
    );
    return matchedIn(header) > 1 ? attempt(turned(columns)) : undefined;
  }
  const left = samples.names.filter((_, j) => found.match.rows[j]?.length === 0);
  const matcher = found.match.partial ? matchLoosely : matchSpellings;
  const headless = found.direct && matchedIn(matcher(left, [found.key.name])) === 1;
  return headless ? attempt(withHeaderAsRow(columns)) : found;
}
