// Guesses at the controls, for the user to confirm. Nothing here is ever applied unasked.
import { at, indicesOf, pick, positionsOf, unique } from '../../collections.ts';
import { quoted, type Note } from '../../messages.ts';
import type { Question } from '../../settings.ts';
import type { Contrast, RatioPlan } from '../../settings/signature.ts';
import { levelsOf, type Column, type Samples } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import { looksLikeSubjects } from '../repeats.ts';
import { titlesOf } from './wording.ts';

export interface Suggestion {
  plan: RatioPlan;
  /** What it does and where it comes from. */
  text: string;
}

/** From the surest down: beside a mock, a wild type is a treatment. */
const CONTROL_WORDS = [
  /^(un(treated|stim(ulated)?|infected|exposed)|mock|vehicle|veh|dmso|pbs|placebo|sham|medium|media|none)$/,
  /^(control|ctrl|ctl|ctr|cont|baseline|scrambled?|naive|resting|reference|ref|nt|ut)s?$/,
  /^(normal|healthy|wt|wildtype|wild|pre|before|never|parental)$/,
  /^((t|day|d)0+|0+(h|hrs?|hours?|min|d))$/,
];

const EXPERIMENT_NAME = /exp|batch|series|study|base|cell|line|tissue|strain|run|plate|time|hour/i;
const REPLICATE_NAME = /^(.*[ ._-])?(rep(licate)?|index)s?$/i;
const NUMBERED = /(?<![a-z])(donor|patient|subject|mouse|animal|pair|day)[ ._#-]+(?=\d)/gi;

function wordsOf(name: string): string[] {
  return name
    .replace(NUMBERED, '$1')
    .replace(/(?<![\p{L}\d])0[ _](?=h|min|d)/giu, '0')
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

/** Its place in `CONTROL_WORDS`, with or without a replicate's number, or Infinity. */
function controlRank(word: string): number {
  const forms = [word, word.replace(/\d+$/, '')].map((form) => form.toLowerCase());
  const rank = CONTROL_WORDS.findIndex((words) => forms.some((form) => words.test(form)));
  return rank < 0 ? Infinity : rank;
}

/** Those of `texts` that most surely name a control, unless all do. */
function controlsAmong(texts: readonly string[]): number[] {
  const ranks = texts.map((text) => wordsOf(text).map(controlRank));
  const found = CONTROL_WORDS.map((_, rank) =>
    indicesOf(texts).filter((i) => at(ranks, i).includes(rank)),
  );
  return found.find(({ length }) => length > 0 && length < texts.length) ?? [];
}

/** The one label that names a control, if there is just one. */
export function guessControl(labels: readonly string[]): string | undefined {
  const [control, rival] = pick(labels, controlsAmong(labels));
  return rival === undefined ? control : undefined;
}

/** The ways to match treated samples with controls by another column, pairs first. */
function matchings(samples: Samples, treated: number[], controls: number[]) {
  const found = samples.columns.flatMap((other) => {
    if (REPLICATE_NAME.test(other.name)) return [];
    const strata = positionsOf(pick(other.labels, controls));
    const counts = treated.map((j) => strata.get(other.labels[j] ?? '')?.length ?? 0);
    const matched = counts.filter(Boolean);
    if (strata.size < 2 || matched.length * 2 <= treated.length) return [];
    const subjects = looksLikeSubjects(other);
    const experiments = EXPERIMENT_NAME.test(other.name);
    const paired = subjects || (!experiments && matched.every((count) => count === 1));
    return paired || experiments ? [{ within: other.name, paired }] : [];
  });
  return found.sort((a, b) => Number(b.paired) - Number(a.paired)).slice(0, 2);
}

/** Says so if all controls are pooled although a column could match them to the treated samples. */
export function notePooling(samples: Samples, plan: RatioPlan, list: readonly Contrast[]): Note[] {
  if (plan.kind !== 'groups' || plan.within !== null) return [];
  const places = new Map(samples.names.map((name, j) => [name, j]));
  const placesOf = (names: string[]) => names.map((name) => places.get(name) ?? -1);
  const treated = placesOf(list.map(({ sample }) => sample));
  const [way] = matchings(samples, treated, placesOf(at(list, 0).controls));
  if (!way) return [];
  const text = `Every sample is compared with all the controls, though column ${quoted(way.within)} could ${way.paired ? 'pair each with its own' : 'keep each within its experiment'}.`;
  return [{ topic: 'test', text, important: true }];
}

function fromColumn(samples: Samples, column: Column, control: string, treated: string | null) {
  const { labels, name } = column;
  const controls = indicesOf(labels).filter((j) => labels[j] === control);
  const others = indicesOf(labels).filter((j) =>
    treated === null ? labels[j] !== null && labels[j] !== control : labels[j] === treated,
  );
  if (controls.length === 0 || others.length === 0) return [];
  const start = `Each ${treated === null ? 'other' : quoted(treated)} sample over`;
  const ways = [...matchings(samples, others, controls), { within: null, paired: false }];
  return ways.map(({ within, paired }): Suggestion => {
    const how = `the ${quoted(control)} sample${paired || controls.length === 1 ? '' : 's'}`;
    const same = within === null ? '' : ` of the same ${quoted(within)}`;
    return {
      plan: { kind: 'groups', column: name, treated, control, within, paired },
      text: `${start} ${how}${same}, from column ${quoted(name)}`,
    };
  });
}

function fromSheet(samples: Samples, question: Question | null): Suggestion[] {
  const asked = question?.kind === 'compare' ? question : null;
  const guessed = samples.columns.flatMap((column) => {
    if ([NAME_COLUMN, 'title'].includes(column.name)) return [];
    const labels = levelsOf(column).map(({ label }) => label);
    const isTime = /time|hour|day|week|dose/i.test(column.name);
    const only = isTime && labels.includes('0') ? '0' : guessControl(labels);
    const same = column.name === asked?.column && only === asked.b && labels.length === 2;
    return only === undefined || same ? [] : fromColumn(samples, column, only, null);
  });
  const column = samples.columns.find(({ name }) => name === asked?.column);
  return [...(asked && column ? fromColumn(samples, column, asked.b, asked.a) : []), ...guessed];
}

const isNumber = (word: string) => /^(r|rep(licate)?)?\d*$/i.test(word);

/** How alike two names are: by their words, their common start, and then perhaps their numbers. */
function likeness(a: string[], b: string[], byNumber: boolean): number {
  const differ = a.findIndex((word, i) => word !== b[i]);
  const words = a.filter((word) => !isNumber(word) && b.includes(word)).length;
  const lastNumber = (name: string[]) => /\d+$/.exec(name.join(' '))?.[0];
  const number = byNumber && lastNumber(a) !== undefined && lastNumber(a) === lastNumber(b);
  return 100 * words + 2 * Math.max(differ, 0) + Number(number);
}

/** Comparing every name with every control's takes too long beyond this. */
const MOST_NAMES = 300;

function fromNames(samples: Samples, byNumber: boolean): Contrast[] {
  const titles = samples.names.map(titlesOf(samples));
  const controls = titles.length > MOST_NAMES ? [] : controlsAmong(titles);
  if (controls.length === 0) return [];
  const words = titles.map(wordsOf);
  const treated = indicesOf(titles).filter((j) => !controls.includes(j));
  const uses = positionsOf(pick(words, treated).flat());
  return treated.map((j) => {
    const own = at(words, j);
    const scores = controls.map((control) => likeness(own, at(words, control), byNumber));
    const most = Math.max(...scores);
    const best = controls.filter((_, i) => scores[i] === most);
    const theirs = new Set(pick(words, best).flat());
    const apart = own.filter((word) => !theirs.has(word) && !isNumber(word));
    const common = apart.filter((word) => (uses.get(word)?.length ?? 0) > 1);
    const bare = apart.slice(0, 1).map((word) => word.replace(/\d+$/, ''));
    return {
      sample: at(samples.names, j),
      controls: pick(samples.names, best),
      condition: (common.length > 0 ? common : treated.length > 1 ? bare : apart).join(' '),
    };
  });
}

export function arePairs(contrasts: readonly Contrast[]): boolean {
  const controls = unique(contrasts.flatMap((each) => each.controls));
  return controls.length > 1 && contrasts.every((each) => each.controls.length === 1);
}

/** The likeliest first. `ratiosLike` says whether the values look like ratios. */
export function suggestRatios(
  samples: Samples,
  question: Question | null,
  ratiosLike: boolean,
): Suggestion[] {
  const given: Suggestion = {
    plan: { kind: 'given', condition: null },
    text: 'The values look like ratios already: use each column as it is',
  };
  const sheet = fromSheet(samples, question);
  const [byWords, byNumbers] = [fromNames(samples, false), fromNames(samples, true)];
  const lists = arePairs(byNumbers) && !arePairs(byWords) ? [byWords, byNumbers] : [byWords];
  const hasPairs = sheet.some(({ plan }) => 'within' in plan && plan.within !== null);
  const named = lists
    .filter((list) => list.length > 0 && !hasPairs && (sheet.length === 0 || arePairs(list)))
    .map((contrasts): Suggestion => {
      const paired = arePairs(contrasts);
      const text = `Each treated sample over its ${paired ? 'paired control' : 'controls'}, from the sample names`;
      return { plan: { kind: 'listed', contrasts, paired }, text };
    });
  const sure = arePairs(byWords) ? [...named, ...sheet] : [...sheet, ...named];
  return [...(ratiosLike || samples.names.length === 1 ? [given] : []), ...sure].slice(0, 4);
}
