// Samples from one subject are not exchangeable: ignoring that gives false hits.
import { at, positionsOf, unique } from '../collections.ts';
import { counted, InputError, quoted, type Choice, type Note } from '../messages.ts';
import type { Column, Samples } from '../study/columns.ts';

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
export function noticeRepeats(
  samples: Samples,
  asked: { column: string; kind: 'compare' | 'anova' | 'correlate' },
  labels: readonly number[],
): Note[] {
  const labelCount = unique(labels.filter((label) => !Number.isNaN(label))).length;
  return samples.columns.flatMap((column): Note[] => {
    if (column.name === asked.column) return [];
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
    if (oncePerLabel && asked.kind !== 'correlate') {
      const advice = asked.kind === 'compare' ? ' Pairing them is usually more powerful.' : '';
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
