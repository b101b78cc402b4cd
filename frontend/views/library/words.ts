import type { Labels } from '../../analysis/library/entry.ts';

export const LABEL_WORDS: Record<keyof Labels, string> = {
  sample: 'Sample',
  study: 'Study',
  condition: 'Condition',
  description: 'Description',
  organism: 'Organism',
  collection: 'Gene sets',
};
