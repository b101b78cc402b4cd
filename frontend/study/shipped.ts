// Reads the compact files that scripts/data writes.
import { at } from '../collections.ts';
import { mapGently, type Work } from '../work.ts';
import type { GeneSet } from './source.ts';

export async function shippedLines(work: Work, file: string): Promise<string[]> {
  const stream = (await work.assets(file)).stream().pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(stream).text()).split('\n').slice(0, -1);
}

/** scripts/data/collections.R describes the format. */
export async function readCollection(work: Work, file: string): Promise<GeneSet[]> {
  const [first = '', ...lines] = await shippedLines(work, file);
  const symbols = first.split('\t');
  return mapGently(work, lines, (line) => {
    const [name = '', title, description = '', steps = ''] = line.split('\t');
    const genes: string[] = [];
    for (let i = 0, position = -1; i < steps.length; i++) {
      position += steps.charCodeAt(i) - 32;
      genes.push(at(symbols, position));
    }
    return { name, title, description, genes };
  });
}
