// The signatures of every study that is ready, kept in step with the files and settings.
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { signReadyStudies, type Attempt } from '../../analysis/signature/make.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';
import type { Work } from '../../work.ts';
import { useStore } from '../state/store.ts';
import { studiesIn, studyInputs } from '../state/studies.ts';
import { useJob, type Job } from '../state/useJob.ts';

/** The settings without those that signatures ignore, as one object for as long as they are equal. */
function useDecidingSettings(settings: Settings): Settings {
  const key = useMemo(() => {
    const { tree, search, question, subjects } = DEFAULT_SETTINGS;
    const signature = { ...settings.signature, values: DEFAULT_SETTINGS.signature.values };
    return JSON.stringify({ ...settings, tree, search, question, subjects, signature });
  }, [settings]);
  return useMemo(() => JSON.parse(key) as Settings, [key]);
}

export function useSignatures(): Job<Attempt> {
  const { name, loaded, example, others, place, settings: all } = useStore(useShallow(studiesIn));
  const settings = useDecidingSettings(all);
  const compute = useMemo(() => {
    const studies = studyInputs({ name, loaded, example, others, place, settings });
    const wanted = studies.some((study) => study.settings.signature.ratios);
    return wanted ? (work: Work) => signReadyStudies(work, studies) : null;
  }, [name, loaded, example, others, place, settings]);
  return useJob(compute);
}
