import { useCallback, useEffect, useRef } from 'react';
import { describeQuestion } from '../../analysis/wording.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Select } from '../common/controls.tsx';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { ClusterOptions } from './ClusterOptions.tsx';
import { Clusters } from './Clusters.tsx';
import { Findings } from './Findings.tsx';
import { GseaOptions } from './GseaOptions.tsx';
import { addLists, removeList } from './lists.ts';
import { runOne } from './runs.ts';
import { shownList, useGsea } from './store.ts';
import '../results/results.css';
import './gsea.css';

function AddLists() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>Add ranked lists…</button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void addLists(Array.from(target.files ?? [], (blob) => ({ name: blob.name, blob })));
          target.value = '';
        }}
      />
    </>
  );
}

function Single({ list }: { list: RankFile | null }) {
  const loaded = useStore((state) => state.loaded);
  const settings = useStore((state) => state.settings);
  const compute = useCallback(
    (work: Work) => runOne(work, { loaded, settings }, list),
    [list, loaded, settings],
  );
  const job = useJob(compute);
  return <Awaited job={job}>{(result) => <Findings result={result} />}</Awaited>;
}

export function GseaTab() {
  const own = useGsea();
  const { lists, clustering } = own;
  useEffect(() => useGsea.setState({ used: true }), []);
  const study = useStore((state) => (state.study?.plan ? state.study : null));
  const list = shownList(own, study !== null);
  const input = list ?? study;
  const offered = [
    ...(study?.plan ? [['study', describeQuestion(study.plan)] as const] : []),
    ...lists.map(({ name }, i) => [String(i), `${name} (ranked list)`] as const),
  ];
  return (
    <>
      <section className="card gsea-setup" aria-label="GSEA options">
        <div className="buttons">
          <div className="gsea-modes" role="group" aria-label="What to show">
            {['One comparison', 'Cluster several'].map((label, i) => (
              <button
                key={label}
                aria-pressed={clustering === (i === 1)}
                onClick={() => useGsea.setState({ clustering: i === 1 })}
              >
                {label}
              </button>
            ))}
          </div>
          {!clustering && lists.length > 0 && (
            <Select
              bare
              label="Comparison"
              value={list ? String(lists.indexOf(list)) : 'study'}
              options={offered}
              onChange={(key) => useGsea.setState({ chosen: lists[Number(key)] ?? null })}
            />
          )}
          {!clustering && list && (
            <button onClick={() => removeList(list)}>Remove this list</button>
          )}
          <AddLists />
        </div>
        <GseaOptions study={clustering || !list ? study : null} clustering={clustering} />
        {clustering && <ClusterOptions />}
      </section>
      {clustering && <Clusters />}
      {!clustering && input && <Single key={list ? lists.indexOf(list) : -1} list={list} />}
      {!clustering && !input && (
        <div className="card empty">
          <h1>Which sets lead a ranking?</h1>
          <p>
            Gene set enrichment analysis (GSEA) ranks all genes, and finds the sets that gather at
            either end.
            <br />
            Choose two groups under Question, or add a ranked list: a gene and a number on each line
            (an RNK file).
          </p>
        </div>
      )}
    </>
  );
}
