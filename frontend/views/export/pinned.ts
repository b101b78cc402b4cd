import { create } from 'zustand';

/** A figure as it was when the user added it to the report. */
export interface Pinned {
  name: string;
  svg: string;
}

export const usePinned = create<Pinned[]>(() => []);
