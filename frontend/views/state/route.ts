// The address names the view, so Back and links work. It never holds anything of the user's data.
import * as v from 'valibot';
import { create } from 'zustand';
import { EXAMPLES, type Example } from '../../catalogue.ts';
import { InputError } from '../../messages.ts';
import { DEFAULT_SETTINGS, settingsSchema, type Settings } from '../../settings.ts';
import { allTabs, holdsAnyWork, isEntrance, mayDiscardWork } from '../tabs.ts';
import { openExample } from './files.ts';
import { EMPTY, getState, setState, useStore } from './store.ts';

/** What follows the view's name, such as a page of the manual. */
export const usePlace = create<string>(() => '');

/** Opens this built-in example with these settings. */
export function linkTo(example: Example, settings: Settings): string {
  const usual: Record<string, unknown> = { ...DEFAULT_SETTINGS, ...example.settings };
  const changed = Object.entries(settings).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]),
  );
  const patch =
    changed.length > 0 ? `/${encodeURIComponent(JSON.stringify(Object.fromEntries(changed)))}` : '';
  return new URL(`#example/${example.id}${patch}`, location.href).href;
}

function followExample([id, patch = '{}']: string[]): void {
  try {
    const example = EXAMPLES.find((each) => each.id === id);
    if (!example) throw new RangeError(id);
    const given = JSON.parse(decodeURIComponent(patch)) as object;
    const settings = v.parse(settingsSchema, { ...example.settings, ...given });
    if (mayDiscardWork()) void openExample({ ...example, settings });
  } catch {
    setState({
      failures: [new InputError('This link is incomplete, or names no example. Ask for it again.')],
    });
  }
}

function follow(): void {
  const [view = '', ...place] = location.hash.slice(1).split('/');
  const tab = allTabs().find(({ id }) => id === view);
  const usable =
    tab && (isEntrance(tab) || getState().loaded.length > 0 || (tab.standalone && holdsAnyWork()));
  if (view === 'example') {
    // Going back to this entry must not open the example again.
    history.replaceState(null, '', `#${getState().tab}`);
    followExample(place);
  } else {
    if (!usable) history.replaceState(null, '', `#${EMPTY.tab}`);
    usePlace.setState(place.join('/'), true);
    setState({ tab: usable ? view : EMPTY.tab });
  }
}

export function followAddress(): void {
  follow();
  addEventListener('hashchange', follow);
  useStore.subscribe(({ tab }) => {
    if (location.hash.slice(1).split('/')[0] === tab) return;
    history.pushState(null, '', `#${tab}`);
    usePlace.setState('', true);
  });
}
