import { Boundary } from './common/Boundary.tsx';
import { Quality } from './quality/Quality.tsx';
import { Report } from './report/Report.tsx';
import { Results } from './results/Results.tsx';
import { setState, useStore, type Tab } from './state/store.ts';

const TABS: [Tab, string][] = [
  ['report', 'Import report'],
  ['quality', 'Quality'],
  ['results', 'Results'],
  ['heatmap', 'Heatmap'],
];

function Content({ tab }: { tab: Tab }) {
  const study = useStore((state) => state.study);
  const result = useStore((state) => state.result);
  if (tab === 'report') return <Report />;
  if (tab === 'quality') {
    return study ? (
      <Quality study={study} />
    ) : (
      <p className="card empty">The samples appear here once the data can be analysed.</p>
    );
  }
  return result ? (
    <Results result={result} view={tab} />
  ) : (
    <p className="card empty">Choose a question and run the analysis to see pathways here.</p>
  );
}

export function Workspace() {
  const tab = useStore((state) => state.tab);
  return (
    <main className="workspace">
      <nav className="tabs" aria-label="Views">
        {TABS.map(([each, label]) => (
          <button key={each} aria-current={each === tab} onClick={() => setState({ tab: each })}>
            {label}
          </button>
        ))}
      </nav>
      <Boundary key={tab}>
        <Content tab={tab} />
      </Boundary>
    </main>
  );
}
