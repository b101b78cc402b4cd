// How a pathway's genes become one score for each sample.
import { flag, oneOf } from './fields.ts';

export const scoreFields = {
  method: oneOf(['plage']),
  ranks: flag(false),
};
