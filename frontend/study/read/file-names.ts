// What a file's name says about the sample or set in it.

const PACKING = /(\.(gz|gzip|bgz|zip))+$/i;
const TOOL_WORDS =
  /([._ -]?(readspergene|htseq|featurecounts?)|(^|[._ -])(all|raw|read|gene|genes|counts?|quant|results|out|tab|star|salmon|rsem|sorted|aligned|sortedbycoord|bam|sf|txt|tsv|csv|xlsx|h5|h5ad|mtx|matrix|feature|bc|filtered))+$/i;
const TOOL_FOLDER =
  /^(\.*|outs|(filtered|raw)_(feature|gene)_bc_matri\w+|hg\d+\w*|GRC[hm]\d+|mm\d+)$|\.zip$/i;

export function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '').replace(PACKING, '');
}

export function hasExtension(path: string, extension: string): boolean {
  return new RegExp(`\\.(${extension})(\\.txt)?$`, 'i').test(baseName(path));
}

/** The nearest folder that the user named, or ''. */
export function folderOf(path: string): string {
  return (
    path
      .split(/[/\\]/)
      .slice(0, -1)
      .findLast((name) => !TOOL_FOLDER.test(name)) ?? ''
  );
}

/** "runs/S1_ReadsPerGene.out.tab" and "S1/quant.genes.sf" both give "S1". */
export function sampleNameOf(path: string): string {
  const base = baseName(path);
  const archive = /([^/\\]+)\.zip[/\\]/i.exec(path)?.[1];
  return (
    base.replace(TOOL_WORDS, '').replace(/[._ -]+$/, '') || folderOf(path) || (archive ?? base)
  );
}
