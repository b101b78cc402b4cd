// What a heatmap needs to know about the page: its colours, its width and its pixels.
import { useLayoutEffect, useState, useSyncExternalStore, type RefObject } from 'react';
import { useDark } from '../../views/state/theme.ts';
import type { Theme } from './marks.ts';

/** A canvas cannot use the page's variables, so an element resolves them. */
function readTheme(): Theme {
  const probe = document.body.appendChild(document.createElement('i'));
  const read = (variable: string) => {
    probe.style.color = `var(--${variable})`;
    return getComputedStyle(probe).color;
  };
  const theme = {
    dark: useDark.getState(),
    paper: read('paper'),
    ink: read('ink'),
    muted: read('muted'),
    line: read('line-strong'),
    accent: read('accent'),
    up: read('up'),
    down: read('down'),
  };
  probe.remove();
  return theme;
}

/** It is also renewed when a font arrives, so that the text is drawn again. */
export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useLayoutEffect(() => {
    const renew = () => setTheme(readTheme());
    const unsubscribe = useDark.subscribe(renew);
    document.fonts.addEventListener('loadingdone', renew);
    return () => {
      unsubscribe();
      document.fonts.removeEventListener('loadingdone', renew);
    };
  }, []);
  return theme;
}

export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const { current } = element;
    if (!current) return;
    const measure = () => setWidth((last) => current.clientWidth || last);
    const observer = new ResizeObserver(measure);
    observer.observe(current);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return width;
}

function onResize(listener: () => void) {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

export function usePixelRatio(): number {
  return useSyncExternalStore(onResize, () => devicePixelRatio);
}
