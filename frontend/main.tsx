import { createRoot } from 'react-dom/client';
import icon from './icon.svg?inline';
import './views/base.css';
import './views/layout.css';
import { App } from './views/App.tsx';
import { findKept } from './views/share/kept.ts';
import { fetchEverything } from './views/state/engine.ts';
import { followAddress } from './views/state/route.ts';
import { holdsAnyWork } from './views/tabs.ts';

// An icon in a file would be fetched again with each change of view, which the host could see.
document.querySelector('link[rel=icon]')?.setAttribute('href', icon);

followAddress();
void findKept();
createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);
addEventListener('load', fetchEverything);

// Nothing is stored unasked, so leaving would lose the user's work.
addEventListener('beforeunload', (event) => {
  if (holdsAnyWork()) event.preventDefault();
});
