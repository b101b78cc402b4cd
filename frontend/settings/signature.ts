import * as v from 'valibot';

export const signatureSchema = v.object({});
export type SignatureSettings = v.InferOutput<typeof signatureSchema>;
