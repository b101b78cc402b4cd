import type { Result } from '../analyser.ts';
import type { Profiles } from './build.ts';

/** Every pathway's scores have the same mean and spread here, so each has the same say. */
export function profilesOf({ study, activity }: Result): Profiles {
  return {
    values: activity.relative,
    pathways: study.pathways.sets.map(({ name }) => name),
    samples: study.samples.names,
  };
}
