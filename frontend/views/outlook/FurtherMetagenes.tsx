import { useCallback, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { metagenesOf } from '../../analysis/outlook/metagenes.ts';
import { at } from '../../collections.ts';
import { activityByGroup } from '../../figures/activity-plots.ts';
import { bandOfSample, type Band } from '../../figures/bands.ts';
import { barPlot, longest } from '../../figures/bar-plot.ts';
import { Figure } from '../../figures/Figure.tsx';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { percent } from '../results/columns.tsx';
import { useJob } from '../state/useJob.ts';
import './outlook.css';

const ORDINALS = ['First', 'Second', 'Third'];
const GENES_IN_VIEW = 10;

interface Props {
  result: Result;
  set: number;
  bands: Band[];
}

async function draw(work: Work, { result, set, bands }: Props) {
  const { pathways, samples } = result.study;
  const { members, title } = at(pathways.sets, set);
  const groups = bandOfSample(bands, samples.names.length);
  const metagenes = await metagenesOf(work, pathways, set);
  return Promise.all(
    metagenes.map(async ({ scores, weights, share, unstable }, k) => {
      const clouds = await work.pool.call('describeClouds', scores, scores, groups);
      const dots = activityByGroup({ scores, samples: samples.names, bands, clouds });
      const genes = Array.from(members, (gene, i) => ({
        label: at(pathways.genes.names, gene),
        value: at(weights, i),
      }));
      return {
        name: `${at(ORDINALS, k)} metagene`,
        title: `${title}: metagene ${k + 1}`,
        share,
        unstable,
        samples: { ...dots, height: 250, y: { ...dots.y, label: 'Score' } },
        genes: barPlot(longest(genes, GENES_IN_VIEW), 'Weight', 84),
      };
    }),
  );
}

function Metagenes({ result, set, bands }: Props) {
  const job = useJob(
    useCallback((work: Work) => draw(work, { result, set, bands }), [result, set, bands]),
  );
  return (
    <Awaited job={job}>
      {(metagenes) => (
        <>
          <p className="muted">
            {metagenes.length > 1
              ? 'A pathway’s genes can vary in more than one way. The first metagene is PLAGE’s activity; each further one is the strongest pattern that is left. These are not tested, so a difference between groups here is a lead, not a finding.'
              : 'These genes vary in no more than one way, so there is no further metagene.'}
          </p>
          <div className="metagenes">
            {metagenes.map(({ name, share, title, unstable, samples, genes }) => (
              <section key={name} aria-label={name}>
                <h3>
                  {name}: {percent(share)} of the variation{' '}
                  {unstable && <i className="flag">unstable</i>}
                </h3>
                <Figure name={`${name} in each sample`} options={samples} title={title} />
                <Figure name={`${name}’s largest weights`} options={genes} title={title} />
              </section>
            ))}
          </div>
          {metagenes.some(({ unstable }) => unstable) && (
            <p className="muted small">
              Unstable: the next pattern is almost as strong, so the two could trade places or mix.
            </p>
          )}
        </>
      )}
    </Awaited>
  );
}

/** A pathway's second and third metagenes beside its first, computed once they are asked for. */
export function FurtherMetagenes(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details className="further" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Other patterns in these genes (second and third metagenes)</summary>
      {open && <Metagenes {...props} />}
    </details>
  );
}
