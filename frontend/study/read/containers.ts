// From what the user gave to the files to read: zips opened, 10x lists put with their matrix.
import { bestOf } from '../../collections.ts';
import { InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { checkUnpacked } from '../limits.ts';
import type { InputFile } from '../source.ts';
import { peek } from './bytes.ts';
import { baseName } from './file-names.ts';
import { kindOf, unwrapped } from './kinds.ts';
import { listZip, type ZipEntry } from './zip.ts';

const HIDDEN = /(^|[/\\])(__MACOSX[/\\]|\.[^/\\.]|~\$|Thumbs\.db$|desktop\.ini$)/;
const NOT_DATA =
  /^(readme|licen[cs]e|md5|manifest|meta_)|\.(md|pdf|html?|png|jpe?g|svg|docx?|pptx?|json|ya?ml|log|summary|md5|r|py|sh)$|^(.*Log(\.\w+)?\.out|.*SJ\.out\.tab|quant\.sf)$/i;

/** Whether a file that came in a zip or folder could hold data. */
export function isData(path: string): boolean {
  return !HIDDEN.test(path) && !NOT_DATA.test(baseName(path));
}

export function isWorkbook(entries: readonly ZipEntry[]): boolean {
  return entries.some(({ path }) => path === 'xl/workbook.xml');
}

/** The files in a zip, named by their paths through it; any other file as it is. */
export async function expand(
  work: Work,
  file: InputFile,
): Promise<{ files: InputFile[]; skipped: string[] }> {
  if ((await kindOf(file)) !== 'zip') return { files: [file], skipped: [] };
  const plain = await unwrapped(work, file);
  const entries = await listZip(work, plain);
  if (isWorkbook(entries)) return { files: [plain], skipped: [] };
  if (
    entries.some(({ path }) =>
      /^(mimetype|\[Content_Types\]\.xml|Index\/Document\.iwa)$/.test(path),
    )
  ) {
    throw new InputError(
      `${file.name} is an office file other than .xlsx. Save the table as .xlsx or CSV.`,
    );
  }

  const visible = entries.filter(({ path }) => !HIDDEN.test(path));
  const wanted = visible.filter(({ path }) => visible.length === 1 || isData(path));
  if (wanted.length === 0) throw new InputError(`${file.name} holds no tables.`);
  checkUnpacked(
    file.name,
    wanted.reduce((sum, { size }) => sum + size, 0),
  );
  const files: InputFile[] = [];
  for (const entry of wanted) {
    work.onProgress?.({ step: `Unpacking ${file.name}`, share: files.length / wanted.length });
    files.push({ ...file, name: `${file.name}/${entry.path}`, blob: await entry.blob() });
  }
  const taken = new Set(wanted);
  return { files, skipped: visible.filter((entry) => !taken.has(entry)).map(({ path }) => path) };
}

const LISTS = {
  genes: /(features?|genes?|rows)[._]?(ids|names)?(\.(tsv|txt|csv))?$/i,
  cells: /(barcodes?|cells?|cols|columns)[._]?(ids|names)?(\.(tsv|txt|csv))?$/i,
};

function roleOfList({ name }: InputFile): keyof typeof LISTS | undefined {
  return (['genes', 'cells'] as const).find((role) => LISTS[role].test(baseName(name)));
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

async function isMarket(file: InputFile): Promise<boolean> {
  const { bytes } = await peek(file).catch(() => ({ bytes: new Uint8Array() }));
  return /^%%?MatrixMarket/i.test(new TextDecoder().decode(bytes.subarray(0, 32)));
}

/** Gives each MatrixMarket file the two lists whose names are most like its own. */
export async function groupMarkets(files: readonly InputFile[]): Promise<InputFile[]> {
  const used = new Set<InputFile>();
  const grouped: InputFile[] = [];
  const markets = new Set<InputFile>();
  for (const file of files) if (!file.companions && (await isMarket(file))) markets.add(file);
  const lists = files.filter((file) => markets.size > 0 && !markets.has(file) && roleOfList(file));
  for (const file of files) {
    const nearest = (role: keyof typeof LISTS) => {
      const likeness = (list: InputFile) => sharedStart(list.name, file.name);
      const among = lists.filter((list) => roleOfList(list) === role);
      const best = bestOf(among, likeness);
      const tied = among.some((list) => best && list !== best && likeness(list) === likeness(best));
      // Samples may share a list of genes, but never one of cells.
      const theirs =
        best &&
        role === 'cells' &&
        [...markets].some((other) => sharedStart(best.name, other.name) > likeness(best));
      return tied || theirs ? undefined : best;
    };
    const [genes, cells] = markets.has(file) ? [nearest('genes'), nearest('cells')] : [];
    if (genes && cells) used.add(genes).add(cells);
    grouped.push(genes && cells ? { ...file, companions: { genes, cells } } : file);
  }
  return grouped.filter((file) => !used.has(file));
}
