import type { Result } from '../analysis/analyser.ts';
import type { Settings } from '../settings.ts';
import type { Source } from '../study/source.ts';
import type { Input } from './manifest.ts';

export const PROJECT_EXTENSION = '.eigenpath';

export interface ProjectStudy {
  name: string;
  loaded: { source: Source; origin: Input['origin'] }[];
  settings: Settings;
}

/** Inputs and settings, from which every result follows. */
export interface Project {
  studies: ProjectStudy[];
  /** The study and the view that were shown. */
  current: number;
  view: string;
  findings: string | null;
  kept: Record<string, Blob>;
}

/** Enough of a result to tell whether another is the same. */
export function findingsOf({ answer, activity }: Result): string {
  const numbers = answer?.findings.slice(0, 100).map(({ statistic, pFwer }) => [statistic, pFwer]);
  return [activity.scores.length, activity.scores[0]?.[0], ...(numbers ?? [])].join(' ');
}

export const CHANGED_FINDINGS =
  'These numbers differ from the ones that the project was saved with, because another release saved it. The changelog says what changed.';
