// Which questions a column allows, and the one to assume if only one makes sense.
import { pick, positionsOf } from '../../collections.ts';
import type { Question, Settings } from '../../settings.ts';
import { levelsOf, type Column, type Level, type Samples } from '../../study/columns.ts';

const REFERENCE =
  /^(control|ctrl|ctl|normal|healthy|never|untreated|unstimulated|vehicle|mock|placebo|baseline|pre|before|wt|wild.?type|no|none|neg(ative)?|false|0|non.*|asymptomatic)$/i;

/** The column's groups, with spellings that differ only in case as one unless they are kept apart. */
export function groupsOf(column: Column, labelCase: Settings['labelCase']): Level[] {
  const levels = levelsOf(column);
  if (labelCase === 'keep') return levels;
  return Array.from(
    positionsOf(levels.map(({ label }) => label.toLowerCase())).values(),
    (positions) => {
      const alike = pick(levels, positions).sort((a, b) => b.samples.length - a.samples.length);
      return { label: alike[0]?.label ?? '', samples: alike.flatMap(({ samples }) => samples) };
    },
  );
}

/** Those that vary, except names and codes, which differ for every sample. */
export function askableColumns({ columns }: Samples): Column[] {
  return columns.filter(({ labels, numbers }) => {
    const groups = [...positionsOf(labels).values()];
    return (
      groups.length > 1 &&
      (numbers !== null || labels.length === 2 || groups.some((samples) => samples.length > 1))
    );
  });
}

export function kindsFor(column: Column, groups: Level[]): Question['kind'][] {
  const grouped = !column.numbers || groups.length <= 20;
  return [
    ...(grouped ? (['compare'] as const) : []),
    ...(grouped && groups.length > 2 ? (['anova'] as const) : []),
    ...(column.numbers && groups.length > 2 ? (['correlate'] as const) : []),
  ];
}

/** Null where the user must say: three groups, or a few numbers that may be stages. */
export function assumedKind(column: Column, groups: Level[]): Question['kind'] | null {
  if (groups.length === 2) return 'compare';
  const sizes = groups.map(({ samples }) => samples.length);
  return column.numbers && (groups.length > 10 || Math.max(...sizes) === 1) ? 'correlate' : null;
}

export function makeQuestion(kind: Question['kind'], column: string, groups: Level[]): Question {
  if (kind === 'anova') return { kind, column };
  if (kind === 'correlate') return { kind, column, method: 'pearson', signedMaxima: false };
  const labels = groups.map(({ label }) => label);
  const b = labels.find((label) => REFERENCE.test(label)) ?? labels[0] ?? '';
  return { kind, column, a: labels.find((label) => label !== b) ?? '', b, pooled: false };
}
