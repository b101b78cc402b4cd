// Invented pathways and signatures, for the tests of libraries.
import { gaussians, times } from './simulate.js';

const GENES = 1500;

/** Runs of neighbouring genes, so that the pathways overlap as real ones do. */
export function nestedSets(count, collection = 'nested') {
  return times(count, (i) => ({
    name: `P${i}`,
    title: `Pathway ${i}`,
    collection,
    genes: times(10 + ((i * 37) % 90), (k) => `G${(i * 53 + k) % GENES}`),
  }));
}

/** The signature of genes with these scores. Its calls are fingerprints beyond 3. */
export function signatureOf(sets, scores, labels) {
  const fingerprint = Float64Array.from(
    sets,
    ({ genes }) =>
      genes.reduce((sum, gene) => sum + scores[gene.slice(1)], 0) / Math.sqrt(genes.length),
  );
  return {
    study: 'Study',
    condition: '',
    description: '',
    organism: 'human',
    collection: sets[0].collection,
    fingerprint,
    pef: fingerprint.map((z) => (Math.abs(z) > 1.5 ? (z * Math.abs(z)) / 7 : 0)),
    sbef: fingerprint.map((z) => (Math.abs(z) > 3 ? Math.sign(z) : 0)),
    ...labels,
  };
}

/** Noise, plus the effects of a numbered treatment; a negative number reverses them. */
export function treated(sets, treatment, seed, labels = {}) {
  const [effect, noise] = [gaussians(9000 + Math.abs(treatment)), gaussians(seed)];
  const scores = times(GENES, () => 3 * Math.sign(treatment) * effect() + noise());
  const condition = `treatment ${treatment}`;
  return signatureOf(sets, scores, { sample: `s${seed}`, condition, ...labels });
}

/** The same signature, with only the sets that `keep` accepts tested. */
export function onlyOn(signature, keep) {
  const blank = (values) => values.map((value, i) => (keep(i) ? value : NaN));
  const { fingerprint, pef, sbef } = signature;
  return { ...signature, fingerprint: blank(fingerprint), pef: blank(pef), sbef: blank(sbef) };
}
