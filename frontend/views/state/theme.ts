import { create } from 'zustand';

const system = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the user switches. The choice is not stored. */
export const useDark = create<boolean>(() => system.matches);

export function setDark(dark: boolean): void {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  useDark.setState(dark, true);
}

system.addEventListener('change', ({ matches }) => setDark(matches));

/** Runs `read` in the light theme, without the page being drawn in it. */
export function inLight<T>(read: () => T): T {
  const { dataset } = document.documentElement;
  dataset.theme = 'light';
  try {
    return read();
  } finally {
    dataset.theme = useDark.getState() ? 'dark' : 'light';
  }
}
