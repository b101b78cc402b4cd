import { useState } from 'react';
import icon from '../icon.svg?inline';
import { Dialog } from './common/Dialog.tsx';
import { EMPTY, useStore } from './state/store.ts';
import { setDark, useDark } from './state/theme.ts';
import { closeEverything, mayDiscardWork } from './tabs.ts';
import { ViewLinks } from './Workspace.tsx';

function Privacy({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Your files stay on this computer" onClose={onClose}>
      <p>
        Eigenpath reads your files and computes in this browser tab. It sends nothing, and stores
        nothing unless you ask: closing the tab erases it all.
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

function ThemeSwitch() {
  const dark = useDark();
  const label = dark ? 'Use the light theme' : 'Use the dark theme';
  return (
    <button className="quiet theme" aria-label={label} title={label} onClick={() => setDark(!dark)}>
      <svg viewBox="0 0 16 16" width="18" height="18" aria-hidden>
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.4" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}

export function Header() {
  const [explaining, setExplaining] = useState(false);
  const started = useStore((state) => state.loaded.length > 0 || state.tab !== EMPTY.tab);
  return (
    <header className="masthead">
      <a className="brand" href={`#${EMPTY.tab}`}>
        <img src={icon} alt="" width="24" height="24" />
        Eigenpath
      </a>
      <button className="quiet private" onClick={() => setExplaining(true)}>
        Your files stay on this computer
      </button>
      <ViewLinks section="Learn" />
      <ThemeSwitch />
      {started && <button onClick={() => mayDiscardWork() && closeEverything()}>Start over</button>}
      {explaining && <Privacy onClose={() => setExplaining(false)} />}
    </header>
  );
}
