// Which questions a column allows, and the one to assume if only one makes sense.
import { evidentEvents, MOST_OUTCOMES, outcomesOf } from '../../analysis/events.ts';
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

const EVENT_NAME =
  /event|status|dead|death|died|deceased|vital|cens|cnsr|relapse|recur|progress|alive|^(os|pfs|dfs|rfs|dss|efs)$/i;
const TIME_NAME = /time|surviv|follow|futime|(^|[^a-z])(os|pfs|dfs|rfs|dss|efs)([^a-z]|$)/i;

/** The columns that could say whose follow-up ended in an event, the likeliest first. */
export function eventColumns(columns: Column[], time: Column): Column[] {
  const stem = (name: string) => name.toLowerCase().split(/[^a-z]/)[0];
  const likelihood = (column: Column) =>
    2 * Number(EVENT_NAME.test(column.name)) +
    Number(stem(column.name) === stem(time.name)) +
    Number(evidentEvents(column) !== null);
  return columns
    .filter((column) => column !== time && outcomesOf(column).length <= MOST_OUTCOMES)
    .sort((a, b) => likelihood(b) - likelihood(a));
}

export function kindsFor(column: Column, groups: Level[], events: Column[]): Question['kind'][] {
  const grouped = !column.numbers || groups.length <= 20;
  const measured = column.numbers !== null && groups.length > 2;
  return [
    ...(grouped ? (['compare'] as const) : []),
    ...(grouped && groups.length > 2 ? (['anova'] as const) : []),
    ...(measured ? (['correlate'] as const) : []),
    ...(measured && events.length > 0 ? (['survival'] as const) : []),
  ];
}

/** Null where the user must say: three groups, or a few numbers that may be stages. */
export function assumedKind(
  column: Column,
  groups: Level[],
  events: Column[],
): Question['kind'] | null {
  if (groups.length === 2) return 'compare';
  const sizes = groups.map(({ samples }) => samples.length);
  if (!column.numbers || (groups.length <= 10 && Math.max(...sizes) > 1)) return null;
  // Correlating with a time of follow-up would take the censored for dead.
  const outcome = events[0] && EVENT_NAME.test(events[0].name);
  if (!outcome) return 'correlate';
  if (TIME_NAME.test(column.name)) return 'survival';
  return /day|week|month|year/i.test(column.name) && !/age/i.test(column.name) ? null : 'correlate';
}

export function makeQuestion(
  kind: Question['kind'],
  column: string,
  groups: Level[],
  events: Column[] = [],
): Question {
  if (kind === 'anova') return { kind, column };
  if (kind === 'survival') return { kind, column, event: events[0]?.name ?? '' };
  if (kind === 'correlate') return { kind, column, method: 'pearson', signedMaxima: false };
  const labels = groups.map(({ label }) => label);
  const b = labels.find((label) => REFERENCE.test(label)) ?? labels[0] ?? '';
  return { kind, column, a: labels.find((label) => label !== b) ?? '', b, pooled: false };
}
