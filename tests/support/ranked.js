import { pack } from '../../frontend/study/rows.ts';

/** Every usable gene's values in the file's order, which breaks ties, and the sets as rows of them. */
export async function asPeersTakeIt(work, { genes, pathways }, recipe = genes.recipe) {
  const rows = [...genes.rows.keys()]
    .sort((a, b) => genes.positions[a] - genes.positions[b])
    .map((gene) => genes.rows[gene]);
  const places = new Map(rows.map((row, place) => [row, place]));
  const { values } = await work.pool.call('plainValues', pack(rows), recipe);
  const sets = pathways.sets.map(({ members }) =>
    Array.from(members, (gene) => places.get(pathways.genes.rows[gene])),
  );
  return { values, sets };
}
