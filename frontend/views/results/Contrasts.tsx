import { useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { MOST_CONTRAST_GROUPS, type Plan } from '../../analysis/design.ts';
import type { Answer, Contrast } from '../../analysis/findings.ts';
import {
  ALPHA,
  describeContrast,
  formatEffect,
  formatInterval,
  formatP,
  nameAdjustment,
} from '../../analysis/wording.ts';
import { at, countOf, pick, positionsOf } from '../../collections.ts';
import { counted } from '../../messages.ts';
import { Select } from '../common/controls.tsx';
import { configure, run } from '../state/analysis.ts';
import { setState } from '../state/store.ts';
import { Estimates } from './Estimates.tsx';

const MOST_SHOWN = 100;

const nameOf = ({ a, b }: Contrast) => `${a} against ${b}`;
const isHit = ({ pFwer }: Contrast) => pFwer < ALPHA;

function cellsOf(contrast: Contrast) {
  const p = formatP(contrast.pFwer);
  return [
    formatEffect(contrast.effect),
    formatInterval(contrast.effectLow, contrast.effectHigh),
    isHit(contrast) ? <b key="p">{p}</b> : p,
  ];
}

function headFor(plan: Plan): string[] {
  return ['Hedges’ g', '95% interval', `Adjusted p (${nameAdjustment(plan)})`];
}

/** One set in every two groups. */
export function SetContrasts({
  answer: { contrasts, plan },
  set,
}: {
  answer: Answer;
  set: number;
}) {
  if (!contrasts) return null;
  const own = contrasts.filter((contrast) => contrast.set === set);
  return (
    <Estimates
      label="This pathway in every two groups"
      head={[
        'Groups',
        'g',
        '95% interval',
        plan.inference === 'permutation' ? 'Adj. p' : 'Parametric adj. p',
      ]}
      rows={own.map((contrast) => ({ label: nameOf(contrast), cells: cellsOf(contrast) }))}
    />
  );
}

function ContrastTable({ result, plan, all }: { result: Result; plan: Plan; all: Contrast[] }) {
  const [picked, setPicked] = useState('');
  const pairs = useMemo(
    () =>
      [...positionsOf(all.map(nameOf))].map(([name, rows]) => {
        const contrasts = pick(all, rows);
        return { name, contrasts, hits: countOf(contrasts, isHit) };
      }),
    [all],
  );
  const { name, contrasts } = pairs.find((pair) => pair.name === picked) ?? at(pairs, 0);
  return (
    <section className="card contrasts" aria-label="Every two groups">
      <div className="spread">
        <h2>Which groups differ</h2>
        <Select
          label="Groups"
          value={name}
          options={pairs.map((pair) => [pair.name, `${pair.name} (${pair.hits} significant)`])}
          onChange={setPicked}
        />
      </div>
      <Estimates
        label={name}
        head={['Pathway', 'Change', ...headFor(plan)]}
        rows={contrasts.slice(0, MOST_SHOWN).map((contrast) => ({
          label: (
            <button className="link" onClick={() => setState({ selected: contrast.set })}>
              {at(result.study.pathways.sets, contrast.set).title}
            </button>
          ),
          cells: [
            <span
              key="change"
              className={`change ${contrast.direction}${isHit(contrast) ? '' : ' unsure'}`}
            >
              {describeContrast(plan, contrast)}
            </span>,
            ...cellsOf(contrast),
          ],
        }))}
      />
      <p className="muted small">
        The adjusted p allows for all {counted(all.length, 'contrast')}: every pathway in every two
        groups.
        {contrasts.length > MOST_SHOWN &&
          ` The ${MOST_SHOWN} strongest are shown; contrasts.tsv has them all.`}
      </p>
    </section>
  );
}

/** After an ANOVA: every two groups, or the offer to compare them. */
export function Contrasts({ result, answer }: { result: Result; answer: Answer }) {
  const { plan, contrasts } = answer;
  if (contrasts) return <ContrastTable result={result} plan={plan} all={contrasts} />;
  if (plan.question.kind !== 'anova' || plan.groups.length > MOST_CONTRAST_GROUPS) return null;
  const compare = () => {
    configure({ contrasts: true });
    void run();
  };
  return (
    <div className="buttons">
      <button onClick={compare}>Find which groups differ</button>
    </div>
  );
}
