import { create } from 'zustand';

/** A figure as it was when the user added it to the report. */
export interface Pinned {
  name: string;
  svg: string;
  /** What could be coded then. Its study may since have been closed. */
  names: string[];
}

export const usePinned = create<Pinned[]>(() => []);
