import { create } from 'zustand';
import { Memory } from '../../analysis/memory.ts';

/** Nothing is computed until it is asked for; after that the comparison follows the settings. */
const fresh = () => ({ started: false, memory: new Memory() });

export const useCompare = create(fresh);

export function resetCompare(): void {
  useCompare.setState(fresh());
}
