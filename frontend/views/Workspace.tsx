import { Suspense } from 'react';
import { Boundary } from './common/Boundary.tsx';
import { setState, useStore } from './state/store.ts';
import { allTabs, SECTIONS } from './tabs.ts';

export function Workspace() {
  const current = useStore((state) => state.tab);
  const tabs = allTabs();
  const View = tabs.find(({ id }) => id === current)?.View;
  return (
    <main className="workspace">
      <nav className="tabs" aria-label="Views">
        {SECTIONS.filter((name) => tabs.some(({ section }) => section === name)).map((name) => (
          <div key={name} role="group" aria-label={name}>
            <span aria-hidden>{name}</span>
            {tabs
              .filter(({ section }) => section === name)
              .map(({ id, label }) => (
                <button
                  key={id}
                  aria-current={id === current}
                  onClick={() => setState({ tab: id })}
                >
                  {label}
                </button>
              ))}
          </div>
        ))}
      </nav>
      <Boundary key={current}>
        <Suspense>{View && <View />}</Suspense>
      </Boundary>
    </main>
  );
}
