// Where a student is in the lessons. It outlasts a change of view, and is never stored.
import { create } from 'zustand';

export interface Choices {
  /** The pathway of the first lesson, and of the second. */
  metagene: string;
  tested: string;
  shuffles: number;
  /** Which shuffle stands in for the real labels, from 1; 0 is the real ones. */
  pretend: number;
  volunteer: number;
  sigmas: number;
  replicate: number;
  /** The samples under the chosen branch; none chooses a middling one. */
  branch: number[];
}

export const START: { choices: Choices; typed: Record<string, string> } = {
  choices: {
    metagene: 'HALLMARK_INTERFERON_ALPHA_RESPONSE',
    tested: '',
    shuffles: 0,
    pretend: 0,
    volunteer: 0,
    sigmas: 2,
    replicate: 1,
    branch: [],
  },
  typed: {},
};

export const useLesson = create(() => START);

export function choose(patch: Partial<Choices>): void {
  useLesson.setState(({ choices }) => ({ choices: { ...choices, ...patch } }));
}
