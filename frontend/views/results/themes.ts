import { ALPHA } from '../../analysis/wording.ts';
import type { Entry } from './entries.ts';
import type { Themes } from './FindingsTable.tsx';

/** For the table of a result that answers a question. */
export const FINDING_THEMES: Themes<Entry> = {
  of: ({ set, finding }) => finding?.theme ?? set,
  isHit: ({ finding }) => finding !== undefined && finding.pFwer < ALPHA,
  hit: 'significant pathway',
};
