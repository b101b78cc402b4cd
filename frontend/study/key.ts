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

function isRowNumbers({ name, cells }: TextColumn): boolean {
  return (
    !SAMPLE_HEADER.test(name) &&
    cells.every((cell, i) => Number(cell) === Number(cells[0]) + i) &&
    Number(cells[0]) <= 1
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
  return [...spelled, ...linked.flat(), ...loose];
}

function choose(file: string, found: Key[], sampleColumn: string | null): Key | undefined {
  const matched = found.filter(({ match }) => matchedIn(match) > 0);
  const named = matched.filter(({ key }) => key.name.toLowerCase() === sampleColumn?.toLowerCase());
  const real = matched.filter(({ key }) => !isRowNumbers(key));
  const score = ({ match, key, direct }: Key) =>
    matchedIn(match) -
    (match.partial ? 0.5 : 0) -
    (direct ? 0 : 0.25) +
    (SAMPLE_HEADER.test(key.name) ? 0.1 : 0);
  // Row numbers are never a key unless they head the sheet under a name of their own.
  const numbered = matched.filter(
    ({ key, columns }) => key === columns[0] && !/^(column 1|x|#|no\.?|row|index)$/i.test(key.name),
  );
  const pool = named.length > 0 ? named : unique([...numbered, ...real]);
  const best = bestOf(pool, score);
  if (!best) return undefined;

  const rival = pool.find(
    (other) =>
      score(other) === score(best) &&
      String(other.match.rows) !== String(best.match.rows) &&
      other.key !== best.key,
  );
  if (!rival) return best;
  throw new InputError(
    `Columns ${quoted(best.key.name)} and ${quoted(rival.key.name)} of ${file} both fit the samples’ names, but pair them with different rows. Which one names the samples?`,
    {
      choices: [best, rival].map(({ key }) => ({
        label: `Use ${key.name}`,
        patch: { sampleColumn: key.name },
      })),
    },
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
