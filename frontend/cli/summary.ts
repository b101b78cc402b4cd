import type { Result } from '../analysis/analyser.ts';
import {
  ALPHA,
  describeCovariates,
  describeDirection,
  describeQuestion,
  formatP,
} from '../analysis/wording.ts';
import { at, countOf } from '../collections.ts';
import { counted, whole } from '../messages.ts';
import { cautionLines } from './job.ts';

/** What the command prints about an activity result. */
export function summarise({ study, answer, notes }: Result): string[] {
  const { sets } = study.pathways;
  const lines = [
    `${counted(sets.length, 'set')} scored from ${counted(study.genes.names.length, 'gene')} and ${counted(study.samples.names.length, 'sample')} (${study.scaling.found}, ${study.scaling.done}).`,
    ...cautionLines(notes),
  ];
  if (!answer) return lines;
  const hits = answer.findings.filter(({ pFwer }) => pFwer < ALPHA);
  const { plan, contrasts } = answer;
  const permuted = plan.inference === 'permutation';
  const label = permuted ? 'p_fwer' : 'parametric p_fwer';
  const floor = permuted ? `; the smallest attainable p is ${formatP(answer.smallestP)}` : '';
  const covariates = describeCovariates(plan);
  const differing = countOf(contrasts ?? [], ({ pFwer }) => pFwer < ALPHA);
  return [
    ...lines,
    `${describeQuestion(plan)}${covariates && `, adjusted for ${covariates}`}: ${counted(hits.length, 'set')} with ${label} below ${ALPHA}${floor}.`,
    ...hits
      .slice(0, 10)
      .map(
        (hit) =>
          `  ${at(sets, hit.set).name}: ${describeDirection(plan, hit)}, ${label} ${formatP(hit.pFwer)}`,
      ),
    ...(contrasts
      ? [
          `Every two groups: ${whole(differing)} of ${counted(contrasts.length, 'contrast')} with ${label} below ${ALPHA}.`,
        ]
      : []),
  ];
}
