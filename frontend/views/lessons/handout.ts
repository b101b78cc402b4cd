// A lesson as one file: to hand in with the student's answers, or to print with the right ones.
import { heatmapSvg } from '../../figures/heatmap/svg.ts';
import { standalone } from '../../figures/standalone.ts';
import { DEFAULT_SETTINGS } from '../../settings.ts';
import { saveExport } from '../export/ExportMenu.tsx';
import { reportFile, type Report } from '../share/ReportPage.tsx';
import type { Lesson, Scene } from './lesson.ts';
import { useLesson } from './store.ts';

export function saveHandout(
  lesson: Lesson,
  scene: Scene,
  answers: 'typed' | 'right',
): Promise<void> {
  const { choices, typed } = useLesson.getState();
  const { example } = lesson;
  const figures = scene.figures.flat().map((figure) => ({
    name: figure.name,
    svg: () =>
      'options' in figure ? standalone(figure.options, 620, figure.legend) : heatmapSvg(figure),
  }));
  const report: Report = {
    title: `${lesson.title}${answers === 'right' ? ': answers' : ''}`,
    sections: [
      { title: 'Data', paragraphs: [example.summary, example.credit] },
      { title: 'Results', paragraphs: [scene.caution ?? [], scene.findings].flat(), figures },
      {
        title: 'Questions',
        paragraphs: scene.questions.flatMap(([question, right], i) => [
          `${i + 1}. ${question}`,
          `Answer: ${answers === 'right' ? right : (typed[question] ?? '')}`,
        ]),
      },
    ],
    seed: DEFAULT_SETTINGS.seed,
    settings: { lesson: lesson.id, example: example.id, ...choices },
  };
  const file = `${lesson.id}${answers === 'right' ? '-answers' : ''}.html`;
  return saveExport({ file, make: (rename) => reportFile(report, rename) });
}
