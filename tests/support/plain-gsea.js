// GSEA as the papers describe it: every gene visited for every set under every relabelling.
const sum = (values) => values.reduce((total, x) => total + x, 0);
const mean = (values) => sum(values) / values.length;
const share = (values, test) => values.filter(test).length / values.length;

function deviation(values) {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((x) => (x - centre) ** 2)) / (values.length - 1));
}

const floored = (values) => Math.max(deviation(values), 0.2 * Math.abs(mean(values)));
const error = (values) => deviation(values) / Math.sqrt(values.length);

/** Each takes one gene's values in the two groups. */
export const METRICS = {
  signalToNoise: (a, b) => (mean(a) - mean(b)) / (floored(a) + floored(b)),
  unflooredSize: (a, b) => Math.abs(mean(a) - mean(b)) / (deviation(a) + deviation(b)),
  welch: (a, b) => (mean(a) - mean(b)) / Math.hypot(error(a), error(b)),
  /** In proportion to the correlation with the labels. */
  pointBiserial: (a, b) => (mean(a) - mean(b)) / deviation([...a, ...b]),
  paired(a, b) {
    const changes = a.map((x, i) => x - b[i]);
    return mean(changes) / error(changes);
  },
};

export function plainScore(metric, members, form = '2005') {
  const order = [...metric.keys()].sort((i, j) => metric[j] - metric[i] || i - j);
  const [n, k] = [metric.length, members.length];
  const total = sum(members.map((gene) => Math.abs(metric[gene])));
  let running = 0;
  const sums = order.map((gene) => {
    const hit = members.includes(gene);
    if (form === '2003') running += hit ? Math.sqrt((n - k) / k) : -Math.sqrt(k / (n - k));
    else running += hit ? Math.abs(metric[gene]) / total : -1 / (n - k);
    return running;
  });
  const [high, low] = [Math.max(...sums), Math.min(...sums)];
  const es = form === '2003' || high > -low + 1e-12 ? high : low;
  const peak = sums.findIndex((x) => Math.abs(x - es) < 1e-12);
  const edge = es > 0 ? order.slice(0, peak + 1) : order.slice(peak).reverse();
  return { es, edge: edge.filter((gene) => members.includes(gene)) };
}

/** Every way to choose `size` of `samples`, as the two groups. The first is the first `size`. */
export function relabellings(samples, size) {
  const all = [...Array(samples).keys()];
  return Array.from({ length: 2 ** samples }, (_, bits) =>
    [1, 0].map((bit) => all.filter((j) => ((bits >> j) & 1) === bit)),
  ).filter(([a]) => a.length === size);
}

/** Every swap within the pairs of samples `i` and `pairs + i`. The first swaps none. */
export function swaps(pairs) {
  const all = [...Array(pairs).keys()];
  return Array.from({ length: 2 ** pairs }, (_, bits) =>
    [0, 1].map((side) => all.map((i) => i + pairs * (side ^ ((bits >> i) & 1)))),
  );
}

/** `draws` are all the labellings, and the first is the real one. */
export function plainGsea(values, sets, draws, metricOf, form = '2005') {
  const scored = draws.map((groups) => {
    const metric = values.map((row) => metricOf(...groups.map((some) => some.map((j) => row[j]))));
    return sets.map((members) => plainScore(metric, members, form));
  });
  const scores = scored.map((draw) => draw.map(({ es }) => es));
  const alike = (list, x) => (form === '2003' ? list : list.filter((y) => y >= 0 === x >= 0));
  const nullOf = (set) => scores.map((draw) => draw[set]);
  const normalise = (x, set) => (form === '2003' ? x : x / Math.abs(mean(alike(nullOf(set), x))));
  const normalised = scores.map((draw) => draw.map(normalise));
  const reaching = (x) => (y) => Math.abs(y) >= Math.abs(x) - 1e-9;

  return scored[0].map(({ es, edge }, set) => {
    const nes = normalised[0][set];
    const rivals = normalised.map((draw) => alike(draw, nes));
    const expected = mean(rivals.map((draw) => share(draw, reaching(nes)) || 0));
    const beaten = (draw) => draw.some(reaching(nes));
    return {
      es,
      edge,
      nes,
      p: share(alike(nullOf(set), es), reaching(es)),
      q: Math.min(1, expected / share(rivals[0], reaching(nes))),
      pFwer: share(
        rivals.filter(({ length }) => length > 0),
        beaten,
      ),
      pFwerBoth: share(normalised, beaten),
    };
  });
}
