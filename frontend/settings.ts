import * as v from 'valibot';
import { wholeBetween } from './settings/fields.ts';
import { gseaSchema } from './settings/gsea.ts';
import { questionSchema } from './settings/question.ts';
import { scoreFields } from './settings/score.ts';
import { searchSchema } from './settings/search.ts';
import { signatureSchema } from './settings/signature.ts';
import { studyFields } from './settings/study.ts';
import { treeSchema } from './settings/tree.ts';

export type { Question, Subjects } from './settings/question.ts';
export type { Filter } from './settings/study.ts';

export const LARGEST_SEED = 2 ** 32 - 1;

export const settingsSchema = v.object({
  ...studyFields,
  ...scoreFields,
  ...questionSchema.entries,
  signature: v.optional(signatureSchema, {}),
  tree: v.optional(treeSchema, {}),
  search: v.optional(searchSchema, {}),
  gsea: v.optional(gseaSchema, {}),
  seed: v.optional(wholeBetween(0, LARGEST_SEED), 1),
});

/** All that decides a result besides the files. It is plain data, so it can be saved as JSON. */
export type Settings = v.InferOutput<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = v.parse(settingsSchema, {});
