// What goes into the report: each view's part, between the data's and the settings.
import type { Result } from '../../analysis/analyser.ts';
import { describeQuestion } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { counted } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Work } from '../../work.ts';
import { getState } from '../state/store.ts';
import { listStudies } from '../state/studies.ts';
import { allTabs } from '../tabs.ts';
import type { Report, Section } from './ReportPage.tsx';

function dataSection(result: Result | null): Section {
  const { example, place } = getState();
  const studies = listStudies();
  const study = result?.study ?? getState().study;
  // The studies share their gene sets.
  const sources = new Set(studies.flatMap(({ loaded }) => loaded.map(({ source }) => source)));
  const files = Array.from(sources, ({ file, format }) => [file.name, format]);
  const whose = studies.length > 1 ? `The notes below are on ${at(studies, place).name}: ` : '';
  return {
    title: 'Data and import notes',
    paragraphs: [
      ...(example ? [`Example: ${example.title}`, `${example.summary} ${example.credit}`] : []),
      ...(study
        ? [
            `${whose}${counted(study.samples.names.length, 'sample')} and ${counted(study.genes.names.length, 'gene')}. The data look like ${study.scaling.found} and are ${study.scaling.done}.`,
          ]
        : []),
    ],
    tables: files.length > 0 ? [{ caption: 'Files', rows: [['File', 'Read as'], ...files] }] : [],
    notes: result?.notes ?? study?.notes,
  };
}

export async function gatherReport(
  work: Work,
  settings: Settings,
  result: Result | null,
): Promise<Report> {
  const sections: Section[] = [];
  for (const { report } of allTabs()) {
    const section = await report?.(work);
    if (section) sections.push(section);
  }
  const used = result?.settings ?? settings;
  return {
    title: result?.answer ? `Pathways: ${describeQuestion(result.answer.plan)}` : 'Pathway report',
    sections: [...sections, dataSection(result)],
    seed: used.seed,
    settings: { ...used, signature: settings.signature, tree: settings.tree, gsea: settings.gsea },
  };
}
