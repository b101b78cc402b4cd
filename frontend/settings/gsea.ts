import * as v from 'valibot';

export const gseaSchema = v.object({});
export type GseaSettings = v.InferOutput<typeof gseaSchema>;
