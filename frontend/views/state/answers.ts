// The settings that answer a question about particular files.
import { quoted, type Choice, type Role } from '../../messages.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';

function defaults(...names: (keyof Settings)[]): Partial<Settings> {
  return Object.fromEntries(names.map((name) => [name, DEFAULT_SETTINGS[name]]));
}

/** Each answer in words, with the patch that takes it back. */
export function answersIn({
  pseudobulk,
  sampleColumn,
  clsLabels,
  sampleType,
  labelCase,
  subjects,
}: Settings): Choice[] {
  const answers: [keyof Settings, string | false][] = [
    [
      'pseudobulk',
      pseudobulk !== null &&
        (pseudobulk.length > 0
          ? `Cells are pooled by ${pseudobulk.join(' and ')}.`
          : 'Each cell is a sample.'),
    ],
    ['sampleColumn', sampleColumn !== null && `Column ${quoted(sampleColumn)} names the samples.`],
    ['clsLabels', clsLabels !== 'ask' && `The CLS file’s classes go by ${clsLabels}.`],
    [
      'sampleType',
      sampleType !== null &&
        `Samples of ${sampleType === 'all' ? 'every type' : `type ${quoted(sampleType)}`} are used.`,
    ],
    [
      'labelCase',
      labelCase !== 'ask' &&
        `Labels that differ only in case or punctuation are ${labelCase === 'merge' ? 'merged' : 'kept apart'}.`,
    ],
    [
      'subjects',
      subjects.kind === 'independent' && 'Samples from one subject count as independent.',
    ],
  ];
  return answers.flatMap(([name, label]) => (label ? [{ label, patch: defaults(name) }] : []));
}

/** What was right for one file must not be carried over to another in these roles. */
export function withoutAnswers(settings: Settings, roles: readonly Role[]): Settings {
  const expression = roles.includes('expression');
  if (!expression && !roles.includes('samples')) return settings;
  return {
    ...settings,
    ...defaults(
      'sampleColumn',
      'clsLabels',
      'sampleType',
      'labelCase',
      'eventIs',
      'categorical',
      'numeric',
    ),
    ...(settings.subjects.kind === 'independent' && defaults('subjects')),
    ...(expression && defaults('scale', 'samplesIn', 'pseudobulk')),
  };
}
