// Small heatmap models, and slow but obvious trees to draw with them.

export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function names(prefix, count) {
  return Array.from({ length: count }, (_, i) => `${prefix}${i + 1}`);
}

/** A model of genes by samples, whose values `valueAt(row, column)` gives. */
export function modelOf(rows, columns, valueAt, more = {}) {
  return {
    name: 'Trial',
    unit: 'Value',
    scale: { kind: 'diverging', limit: 1 },
    values: Array.from({ length: rows }, (_, i) =>
      Float64Array.from({ length: columns }, (_, j) => valueAt(i, j)),
    ),
    ...more,
    rows: { noun: 'gene', labels: names('G', rows), ...more.rows },
    columns: { noun: 'sample', labels: names('S', columns), ...more.columns },
  };
}

/** A tree from nested `[height, support, ...children]`, in which a number is a leaf. */
export function treeOf(items, nested) {
  const [order, nodes] = [[], []];
  const walk = (part) => {
    if (typeof part === 'number') return (order.push(part), part);
    const [height, support, ...parts] = part;
    const children = parts.map(walk);
    return items + nodes.push({ children, height, support, au: null }) - 1;
  };
  walk(nested);
  const inside = new Set(order);
  return { items, order, nodes, outside: [...Array(items).keys()].filter((i) => !inside.has(i)) };
}

/** Splits the items at random, with random support. */
export function randomTree(items, random) {
  const grow = (begin, end, height) => {
    if (end - begin === 1) return begin;
    const cut = begin + 1 + Math.floor((0.2 + 0.6 * random()) * (end - begin - 1));
    const lower = () => height * (0.6 + 0.35 * random());
    return [height, random() ** 0.4, grow(begin, cut, lower()), grow(cut, end, lower())];
  };
  return treeOf(items, grow(0, items, 1));
}
