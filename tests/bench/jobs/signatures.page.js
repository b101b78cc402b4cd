import { Analyser } from '../../../frontend/analysis/analyser.ts';
import {
  cutoffOf,
  fingerprintRatios,
  testRatios,
} from '../../../frontend/analysis/signature/fisher.ts';
import { makeSignatures } from '../../../frontend/analysis/signature/make.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';
import { joined, pack } from '../../../frontend/study/rows.ts';
import { flatten } from '../../../frontend/study/sets.ts';

export async function measure({ work, time, sources, share }, { repeats, alone }) {
  // Every sample is divided by the mean of all, so each has a signature.
  const { samples } = sources.find(({ expression }) => expression).expression;
  const contrasts = samples.map((sample) => ({ sample, controls: samples, condition: '' }));
  const ratios = { kind: 'listed', contrasts, paired: false };
  const analyser = new Analyser();
  const sign = (patch) => {
    const signature = { ...DEFAULT_SETTINGS.signature, ratios, ...patch };
    const settings = { ...DEFAULT_SETTINGS, ids: 'literal', signature };
    return makeSignatures(work, [{ name: 'bench', sources, settings, analyser }]);
  };

  const [{ values, sets }] = (await sign()).studies;
  const { signature, minSize } = DEFAULT_SETTINGS;
  const options = { ...signature, cutoff: cutoffOf(signature), minSize };
  const fisher = await time(repeats, () => testRatios(work, values, flatten(sets), options));
  const fingerprints = await time(repeats, () =>
    fingerprintRatios(work, values, flatten(sets), minSize),
  );
  let sigmas = 2;
  const cutoff = await time(repeats, () => sign({ sigmas: (sigmas += 0.01) }));

  if (!alone) {
    share('ratios.f64', pack(values).values);
    share('pef.f64', joined(fisher.result.map(({ pef }) => pef)));
  }
  return {
    seconds: { fisher: fisher.seconds, fingerprints: fingerprints.seconds, cutoff: cutoff.seconds },
    task: { repeats, samples: samples.length, sets: sets.map(({ members }) => [...members]) },
  };
}
