import * as v from 'valibot';

export const treeSchema = v.object({});
export type TreeSettings = v.InferOutput<typeof treeSchema>;
