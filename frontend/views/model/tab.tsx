import { lazy } from 'react';
import { engine } from '../state/engine.ts';
import { getState, setState } from '../state/store.ts';
import { allTabs, type Tab } from '../tabs.ts';
import { NO_MODEL, TAB_ID, useModel } from './store.ts';

export const tab: Tab = {
  id: TAB_ID,
  label: 'Reference model',
  section: 'Patients',
  order: 1,
  standalone: true,
  View: lazy(async () => ({ default: (await import('./ModelView.tsx')).ModelView })),
  opens: {
    /** While a model is in view, whatever is dropped is a sample to score. */
    get names() {
      return getState().tab === TAB_ID && useModel.getState().model ? /./ : /\.epmodel$/i;
    },
    async open(claimed, others) {
      const files = [...claimed, ...others];
      const theirs = files.filter(({ name }) =>
        allTabs().some(({ id, opens }) => id !== TAB_ID && opens?.names.test(name)),
      );
      const { openForModel } = await import('./files.ts');
      await openForModel(files.filter((file) => !theirs.includes(file)));
      return theirs;
    },
  },
  keep: {
    async give() {
      const { model, file, ...samples } = useModel.getState();
      if (!model) return null;
      const { packModel } = await import('../../analysis/model/kept.ts');
      return packModel(engine, { ...samples, model, file: file ?? 'model.epmodel' });
    },
    async take(kept) {
      const { unpackModel } = await import('../../analysis/model/kept.ts');
      useModel.setState({ ...NO_MODEL, ...(await unpackModel(engine, kept)) });
      if (getState().loaded.length === 0) setState({ tab: TAB_ID });
    },
  },
  async report(work) {
    const { model } = useModel.getState();
    return model && (await import('./section.ts')).sectionOn(work, model);
  },
  sources: () => useModel.getState().sources,
  names: () => useModel.getState().names,
  holdsWork: () => useModel.getState().unsaved || useModel.getState().sources.length > 0,
  reset: () => useModel.setState(NO_MODEL),
};
