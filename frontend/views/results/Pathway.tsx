import { useCallback } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { listGenes } from '../../analysis/pathway.ts';
import { explainScore, isUnsigned, nameScore } from '../../analysis/score/wording.ts';
import { formatP } from '../../analysis/wording.ts';
import type { Band } from '../../figures/bands.ts';
import { counted, quoted, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Work } from '../../work.ts';
import { NoteList } from '../common/NoteList.tsx';
import { FurtherMetagenes } from '../outlook/FurtherMetagenes.tsx';
import { useComputed } from '../state/useComputed.ts';
import { ActivityPlot } from './ActivityPlot.tsx';
import { percent } from './columns.tsx';
import type { Entry } from './entries.ts';
import { GeneHeatmap } from './GeneHeatmap.tsx';
import { Change } from './test-columns.tsx';

function whyMixed(settings: Settings): string {
  if (settings.method === 'plage')
    return 'so the pathway as a whole is neither higher nor lower. The weights show which genes go which way';
  if (isUnsigned(settings)) return 'and this score rises whichever way they go';
  return 'and on average they do not move as the score does. A score can follow a few of its genes, or shift because the other genes did';
}

function cautionsFor({ finding, unstable, outlier }: Entry, settings: Settings): Note[] {
  const texts = [
    finding?.direction === 'mixed' &&
      `Mixed: ${counted(finding.genesUp, 'gene')} up and ${finding.genesDown} down, ${whyMixed(settings)}.`,
    unstable &&
      'Unstable: a second pattern is almost as strong as the first, so weights and direction could change with other samples. The p-value stays valid.',
    outlier !== undefined &&
      `Outlier: sample ${quoted(outlier)} dominates this score. Look at it under Quality, or rank the genes first under Options.`,
  ];
  return texts
    .filter((text) => text !== false)
    .map((text) => ({ topic: 'sets', text, important: true }));
}

export function Pathway({ result, entry, bands }: { result: Result; entry: Entry; bands: Band[] }) {
  const { set, title, name, description, finding, members, listed, explained, noise } = entry;
  const { study, settings } = result;
  const genes = useComputed(
    useCallback((work: Work) => listGenes(work, result, set), [result, set]),
  );
  return (
    <section className="card pathway" aria-label="Selected pathway">
      <header>
        <h2>
          {title} <Change entry={entry} />
        </h2>
        {!/^(na|https?:.*)?$/i.test(description) && <p className="muted">{description}</p>}
        <p>
          {members.length} of its {counted(listed, 'gene')} measured.{' '}
          {settings.method === 'plage'
            ? `Their shared pattern explains ${percent(explained)} of their variation, where noise would explain ${percent(noise)}.`
            : `Beside each gene is its correlation with the score, which is by ${nameScore(settings)}.`}
        </p>
      </header>
      <NoteList notes={cautionsFor(entry, settings)} />
      <div className="pathway-figures">
        <GeneHeatmap genes={genes} result={result} title={title} />
        <ActivityPlot result={result} set={set} bands={bands} />
      </div>
      <FurtherMetagenes result={result} set={set} bands={bands} />
      <p className="muted small">
        {name}. {explainScore(settings, study)} It describes expression, not activation.
        {finding &&
          ` Without the guard: raw p ${formatP(finding.pPerm)}, step-down ${formatP(finding.pStepdown)}, single-step (as in the PLAGE paper) ${formatP(finding.pMaxt)}.`}
      </p>
    </section>
  );
}
