import type { Result } from '../analysis/analyser.ts';
import { ALPHA, describeDirection, describeQuestion, formatP } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import { counted, examples } from '../messages.ts';

/** What the command prints about an activity result. */
export function summarise({ study, answer, notes }: Result): string[] {
  const { sets } = study.pathways;
  const lines = [
    `${counted(sets.length, 'set')} scored from ${counted(study.genes.names.length, 'gene')} and ${counted(study.samples.names.length, 'sample')} (${study.scaling.found}, ${study.scaling.done}).`,
    ...notes
      .filter(({ important }) => important)
      .map(({ text, names }) => `Note: ${text}${names ? ` (${examples(names)})` : ''}`),
  ];
  if (!answer) return lines;
  const hits = answer.findings.filter(({ pFwer }) => pFwer < ALPHA);
  return [
    ...lines,
    `${describeQuestion(answer.plan)}: ${counted(hits.length, 'set')} with p_fwer below ${ALPHA}; the smallest attainable p is ${formatP(answer.smallestP)}.`,
    ...hits
      .slice(0, 10)
      .map(
        (hit) =>
          `  ${at(sets, hit.set).name}: ${describeDirection(answer.plan, hit)}, p_fwer ${formatP(hit.pFwer)}`,
      ),
  ];
}
