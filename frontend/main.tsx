import { createRoot } from 'react-dom/client';
import './views/base.css';
import './views/layout.css';
import { App } from './views/App.tsx';
import { fetchEverything } from './views/state/engine.ts';
import { holdsAnyWork } from './views/tabs.ts';

createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);
addEventListener('load', fetchEverything);

// Nothing is stored, so leaving would lose the user's work.
addEventListener('beforeunload', (event) => {
  if (holdsAnyWork()) event.preventDefault();
});
