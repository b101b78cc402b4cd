// Follow-up times and events, as clinical sheets write them.
import { examples, InputError, quoted } from '../messages.ts';
import { findLevel, levelsOf, type Column } from '../study/columns.ts';
import { numbersOf } from './covariates.ts';

/** A value that names no group and no outcome. */
export const UNKNOWN =
  /^\[?(unknown|unk|n\.?d\.?|\?+|tbd|pending|not (known|done|determined|assessed|evaluable|evaluated|recorded|reported|available))\]?$/i;

const YES = /^(1|yes|y|true|t)$/;
const NO = /^(0|no|n|false|f)$/;
const EVENT =
  /^(dead|deceased|died|death|expired|dod|(dead|died) (of|from) disease|event|relapsed?|recurred|recurrence|progress(ed|ion)|recurred progressed|metastasis)$/;
const CENSORED =
  /^(alive|living|censor(ed)?|ned|lost( to follow ?up)?|ltfu|(no|non|not|without) ?(event|relapsed?|recurrence|progress(ed|ion)|metastasis)|(disease|event|relapse|recurrence|progression) ?free)$/;

/** Under such a heading, 1 or "yes" may well mean that nothing happened. */
const INVERTED_NAME = /cens|cnsr|alive|living|surviv(ed|or|ing)|^survival$|free$/i;

/** True for an event, false for censoring, and null if the word does not say. */
function meaningOf(label: string, heading: string): boolean | null {
  // cBioPortal writes "1:DECEASED" and "0:LIVING".
  const word = label
    .toLowerCase()
    .replace(/^[01]\s*[:=-]\s*(?=\p{L})/u, '')
    .replace(/^([01])[.,]0+$/, '$1')
    .replace(/[\s/_.-]+/g, ' ')
    .trim();
  if (EVENT.test(word) || CENSORED.test(word)) return EVENT.test(word);
  if (INVERTED_NAME.test(heading)) return null;
  return YES.test(word) || NO.test(word) ? YES.test(word) : null;
}

export function outcomesOf(column: Column): string[] {
  return levelsOf(column)
    .map(({ label }) => label)
    .filter((label) => !UNKNOWN.test(label));
}

/** The values that mean an event, or null unless every value says what it means. */
export function evidentEvents(column: Column): string[] | null {
  const outcomes = outcomesOf(column);
  const meanings = outcomes.map((label) => meaningOf(label, column.name));
  return meanings.includes(null) ? null : outcomes.filter((_, i) => meanings[i]);
}

export const MOST_OUTCOMES = 8;

/** Each sample's 1 for an event, 0 for censoring or NaN, and the values that count as events. */
export function readEvents(column: Column, stated: readonly string[]) {
  const outcomes = outcomesOf(column);
  const name = quoted(column.name);
  if (outcomes.length > MOST_OUTCOMES) {
    throw new InputError(
      `Column ${name} has ${outcomes.length} values, such as ${examples(outcomes, 3)}, so it cannot say who had an event. The time comes first, then a column such as 1 and 0, or dead and alive.`,
    );
  }
  const values =
    stated.length > 0
      ? stated.map((label) => findLevel(column, label).label)
      : evidentEvents(column);
  if (!values) {
    throw new InputError(
      `Column ${name} holds ${examples(outcomes, MOST_OUTCOMES)}. Which means that the event happened? The others count as censored.`,
      {
        choices: outcomes.map((label) => ({
          label: `${quoted(label)} is the event`,
          patch: { eventIs: [label] },
        })),
      },
    );
  }
  const events = column.labels.map((label) => {
    if (label === null) return NaN;
    if (values.includes(label)) return 1;
    return UNKNOWN.test(label) ? NaN : 0;
  });
  return { events, values };
}

/** Leaving out a time such as ">60" would drop the longest survivors, so it has to be settled. */
export function readTimes(column: Column): number[] {
  const times = numbersOf(
    column,
    'Survival needs each subject’s time of follow-up, in days, months or years. If these are dates, add a column of durations.',
  );
  const values = levelsOf(column)
    .filter(
      ({ label, samples: [first = 0] }) => !UNKNOWN.test(label) && !((times[first] ?? 0) >= 0),
    )
    .map(({ label }) => label);
  if (values.length === 0) return times;
  throw new InputError(
    `Column ${quoted(column.name)} holds ${examples(values)}, but a time of follow-up is a number, 0 or more. For a subject with no event, write the last time seen.`,
    {
      choices: [
        {
          label: 'Leave those samples out',
          patch: { filters: [{ column: column.name, values, keep: false }] },
        },
      ],
    },
  );
}
