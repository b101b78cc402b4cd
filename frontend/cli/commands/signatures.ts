import { Command } from 'commander';
import { makeSignatures, signatureOutputsOf } from '../../analysis/signatures.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob } from '../job.ts';
import { comparisonOption } from '../question-flags.ts';

export const command = new Command('signatures')
  .description('describe each sample of group A, against the mean of group B, by Fisher’s test')
  .addOption(comparisonOption().makeOptionMandatory());

addJob(addReadingFlags(command), async (work, sources, settings) => {
  const signatures = await makeSignatures(work, sources, settings);
  const said = signatures.notes.filter(({ topic, important }) => topic === 'test' || important);
  return { outputs: signatureOutputsOf(signatures), summary: said.map(({ text }) => text) };
});
