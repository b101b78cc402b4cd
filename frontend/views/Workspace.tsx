import { Suspense } from 'react';
import { Boundary } from './common/Boundary.tsx';
import { setState, useStore } from './state/store.ts';
import { allTabs, SECTIONS, type Tab } from './tabs.ts';

/** The views of one section that can be used now. */
export function ViewLinks({
  section,
  captioned,
}: {
  section: Tab['section'];
  captioned?: boolean;
}) {
  const current = useStore((state) => state.tab);
  const loaded = useStore((state) => state.loaded.length > 0);
  const tabs = allTabs().filter((tab) => tab.section === section && (loaded || tab.standalone));
  if (tabs.length === 0) return null;
  return (
    <div role="group" aria-label={section}>
      {captioned && <span aria-hidden>{section}</span>}
      {tabs.map(({ id, label }) => (
        <button key={id} aria-current={id === current} onClick={() => setState({ tab: id })}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function Workspace() {
  const current = useStore((state) => state.tab);
  const loaded = useStore((state) => state.loaded.length > 0);
  const { View, title, section: shown } = allTabs().find(({ id }) => id === current) ?? {};
  return (
    <main className="workspace">
      <nav className="tabs" aria-label="Views" hidden={shown === 'Learn' && !loaded}>
        {SECTIONS.filter((section) => section !== 'Learn').map((section) => (
          <ViewLinks key={section} section={section} captioned />
        ))}
      </nav>
      {title && <h1>{title}</h1>}
      <Boundary key={current}>
        <Suspense>{View && <View />}</Suspense>
      </Boundary>
    </main>
  );
}
