// Samples from one subject are not exchangeable: ignoring that gives false hits.
import { at, positionsOf, unique } from '../collections.ts';
import { counted, InputError, noteOn, quoted, type Choice, type Note } from '../messages.ts';
import type { Question, Settings } from '../settings.ts';
import { findColumn, type Column, type Samples } from '../study/columns.ts';

const SUBJECT_NAME =
  /^(.*[ ._-])?(subj(ect)?|pat(ient)?|pt|pid|donor|individual|participant|person|volunteer|case|animal|mouse|rat|pair|cell[ ._-]?line)s?([ ._-]?(id|no\.?|nr|num(ber)?|code|name|barcode|identifier))?$/i;
const OTHER_NAME =
  /batch|plate|run|lane|chip|slide|well|site|cent(re|er)|stage|grade|time|day|hour|week|month|visit|dose|group|class|cluster|type|rep|condition|treat/i;

const IDENTIFIER_NAME = /^(mrn|usubjid|subjid)$|(^|[ ._-])(id|no\.?|nr|number|code)$/i;

/** By its name, or by holding many codes of one shape, such as P1, P2 or 01-003, 01-004. */
export function looksLikeSubjects({ name, labels, numbers }: Column): boolean {
  if (SUBJECT_NAME.test(name)) return true;
  const codes = unique(labels.filter((label) => label !== null));
  if (OTHER_NAME.test(name) || codes.length < 5) return false;
  if (IDENTIFIER_NAME.test(name) || /[a-z]I[Dd]$/.test(name)) return true;
  const shapes = unique(codes.map((code) => code.replace(/\d+/g, '0')));
  const coded = numbers ? /^\d{6,}$/ : /\d$/;
  return shapes.length <= 2 && codes.every((code) => coded.test(code));
}

export interface Repeats {
  /** Each subject's tested samples. */
  subjects: Map<string, number[]>;
  /** No subject has two samples with the same label. */
  oncePerLabel: boolean;
  /** No subject has samples with different labels. */
  oneLabelEach: boolean;
}

/** `labels` has each sample's group or covariate, and NaN for one that is not tested. */
export function findRepeats(column: Column, labels: readonly number[]): Repeats {
  const subjects = positionsOf(
    column.labels.map((subject, j) => (Number.isNaN(labels[j]) ? null : subject)),
  );
  const all = [...subjects.values()];
  const distinct = (samples: number[]) => unique(samples.map((j) => at(labels, j))).length;
  return {
    subjects,
    oncePerLabel: all.every((samples) => distinct(samples) === samples.length),
    oneLabelEach: all.every((samples) => distinct(samples) === 1),
  };
}

export const INDEPENDENT: Choice = {
  label: 'Treat the samples as independent',
  patch: { subjects: { kind: 'independent' } },
};

export function pairBy(column: string): Choice {
  return { label: `Pair the samples by ${column}`, patch: { subjects: { kind: 'pair', column } } };
}

export function averageBy(column: string): Choice {
  return { label: `Count each ${column} once`, patch: { subjects: { kind: 'subject', column } } };
}

/**
 * Looks for a column of repeating subjects that the question ignores. One sample of each subject
 * in each group costs only power, so it gets a note; anything else must be answered.
 */
function noticeRepeats(
  samples: Samples,
  asked: { name: string; adjusted: readonly string[]; kind: Question['kind'] },
  labels: readonly number[],
): Note[] {
  const labelCount = unique(labels.filter((label) => !Number.isNaN(label))).length;
  return samples.columns.flatMap((column): Note[] => {
    if (column.name === asked.name) return [];
    const { subjects, oncePerLabel, oneLabelEach } = findRepeats(column, labels);
    const repeated = [...subjects]
      .filter(([, each]) => each.length > 1)
      .map(([subject]) => subject);
    if (repeated.length === 0 || subjects.size < 2) return [];

    // Whatever a column is called, many sets of samples do not each fall in one group by chance.
    const nested =
      oneLabelEach &&
      !column.numbers &&
      !OTHER_NAME.test(column.name) &&
      repeated.length >= Math.max(6, 2 * labelCount);
    if (!nested && !looksLikeSubjects(column)) return [];

    const seen = `Column ${quoted(column.name)} shows ${counted(repeated.length, 'subject')} with several samples`;
    if (oncePerLabel && (asked.kind === 'compare' || asked.kind === 'anova')) {
      // As a covariate, it makes each subject a block.
      if (asked.adjusted.includes(column.name)) return [];
      const advice = ` ${asked.kind === 'compare' ? 'Pairing them' : 'Adjusting for that column'} is usually more powerful.`;
      const text = `${seen}, one in each group. The test treats them as independent.${advice}`;
      return [{ topic: 'test', text, names: repeated, important: true }];
    }
    const remedy = oneLabelEach
      ? 'How should they be counted?'
      : 'Filter the samples so that each subject has one, or one in each group.';
    throw new InputError(`${seen}. Treating those as independent can give false hits. ${remedy}`, {
      choices: [...(oneLabelEach ? [averageBy(column.name)] : []), INDEPENDENT],
    });
  });
}

/** Each tested unit's samples, by the unit's name. */
export function formUnits(
  samples: Samples,
  settings: Pick<Settings, 'subjects' | 'labelCase'> & { question: Question },
  asked: { name: string; adjusted: readonly string[] },
  labels: number[],
): { units: Map<string, number[]>; notes: Note[] } {
  const { subjects, question } = settings;
  if (!('column' in subjects)) {
    return {
      units: positionsOf(samples.names.map((name, j) => (Number.isNaN(labels[j]) ? null : name))),
      notes:
        subjects.kind === 'unstated'
          ? noticeRepeats(samples, { ...asked, kind: question.kind }, labels)
          : [],
    };
  }

  const column = findColumn(samples, subjects.column, settings.labelCase);
  const { subjects: units, oncePerLabel, oneLabelEach } = findRepeats(column, labels);
  const name = quoted(column.name);
  const pairable = question.kind === 'compare' && oncePerLabel;
  if (subjects.kind === 'subject') {
    if (oneLabelEach)
      return {
        units,
        notes: [
          {
            topic: 'test',
            text: `Each ${name} is represented by the mean of its scores, and permuted whole.`,
          },
        ],
      };
    const blocks = question.kind === 'anova' && oncePerLabel;
    throw new InputError(
      `Some of the subjects in ${name} have samples with different values of ${quoted(asked.name)}, so they cannot be permuted whole. ${blocks ? `To compare the groups within each subject, adjust for ${name} instead.` : 'Filter to one sample of each.'}`,
      { choices: pairable ? [pairBy(column.name)] : [INDEPENDENT] },
    );
  }
  if (!pairable) {
    throw new InputError(
      `Pairing by ${name} needs two groups, with at most one sample of each subject in each. Filter the samples until that holds.`,
      {
        choices: oneLabelEach ? [averageBy(column.name)] : [INDEPENDENT],
      },
    );
  }
  const single = [...units].filter(([, members]) => members.length < 2).map(([subject]) => subject);
  for (const subject of single) units.delete(subject);
  return {
    units,
    notes: noteOn(
      'test',
      single,
      (n) => `${counted(n, 'subject')} left out for having no partner sample.`,
      true,
    ),
  };
}
