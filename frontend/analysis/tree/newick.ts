import { at } from '../../collections.ts';
import { percentOf, type Tree } from './tree.ts';

/** Readers take a bare underscore for a space, and punctuation for the tree's own. */
function label(name: string): string {
  const oneLine = name.replace(/[\r\n\t]+/g, ' ');
  return /^[A-Za-z\d.-]+$/.test(oneLine) ? oneLine : `'${oneLine.replaceAll("'", "''")}'`;
}

/**
 * A branch's length is the difference between its ends' heights. A node's label is its AU value or
 * else its support, in per cent. Items outside the tree are left out.
 */
export function newickOf(tree: Tree, names: readonly string[]): string {
  const { items, nodes, order } = tree;
  const texts: string[] = [];
  for (const { children, height, support, au } of nodes) {
    const branches = children.map((child) =>
      child < items
        ? `${label(at(names, child))}:${height}`
        : `${at(texts, child - items)}:${height - at(nodes, child - items).height}`,
    );
    const share = au ?? support;
    // Concatenation, unlike join, does not copy the text so far at every level of a deep tree.
    const list = branches.reduce((text, branch) => `${text},${branch}`);
    texts.push(`(${list})${share === null ? '' : percentOf(share, 1)}`);
  }
  return `${texts.at(-1) ?? order.map((item) => label(at(names, item))).join()};\n`;
}
