import { useState } from 'react';
import icon from '../icon.svg';
import { Dialog } from './common/Dialog.tsx';
import { startOver } from './state/analysis.ts';
import { EMPTY, useStore } from './state/store.ts';
import { allTabs, holdsAnyWork } from './tabs.ts';

function Privacy({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Your files stay on this computer" onClose={onClose}>
      <p>
        Eigenpath reads your files and computes in this browser tab. It sends nothing and stores
        nothing: closing the tab erases it all.
      </p>
      <h3>How to check</h3>
      <ul>
        <li>
          Open the browser’s developer tools at “Network” and run an analysis. The only requests are
          for this site’s own files, made as the page opens.
        </li>
        <li>Once the page has loaded, disconnect from the network. Everything still works.</li>
        <li>
          The first lines of the page’s source hold a Content-Security-Policy, with which the
          browser itself blocks connections to any other site.
        </li>
      </ul>
      <p className="muted">
        Tables that you download hold your sample names. Treat them as you treat the data.
      </p>
    </Dialog>
  );
}

function confirmStartOver(): void {
  if (holdsAnyWork() && !confirm('Close these files and their results?')) return;
  startOver();
  for (const { reset } of allTabs()) reset?.();
}

export function Header() {
  const [explaining, setExplaining] = useState(false);
  const started = useStore((state) => state.loaded.length > 0 || state.tab !== EMPTY.tab);
  return (
    <header className="masthead">
      <span className="brand">
        <img src={icon} alt="" width="24" height="24" />
        Eigenpath
      </span>
      <button className="quiet private" onClick={() => setExplaining(true)}>
        Your files stay on this computer
      </button>
      {started && <button onClick={confirmStartOver}>Start over</button>}
      {explaining && <Privacy onClose={() => setExplaining(false)} />}
    </header>
  );
}
