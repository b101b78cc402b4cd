import { piecesOf, type Output, type Outputs, type Rename } from '../../analysis/outputs.ts';
import { breathe } from '../../work.ts';
import { ExportMenu, type Export } from '../export/ExportMenu.tsx';
import { engine } from '../state/engine.ts';

export async function blobOf(output: Output, rename: Rename): Promise<Blob> {
  if (output.kind === 'binary') return output.blob(rename);
  const parts: Blob[] = [];
  for (const piece of piecesOf(output, rename)) {
    parts.push(new Blob([piece]));
    await breathe(engine);
  }
  return new Blob(parts);
}

function workbook(file: string, label: string, tables: Outputs): [string, Export] {
  const make = async (rename: Rename) =>
    (await import('../export/workbook.ts')).workbookOf(tables, rename);
  return [file, { label, file, make }];
}

export function Download({ outputs, label = 'Download' }: { outputs: Outputs; label?: string }) {
  const all = Object.entries(outputs);
  const tables = all.filter(([, { kind }]) => kind === 'table');
  const exports = Object.fromEntries([
    ...all.map(([file, output]): [string, Export] => [
      file,
      { label: file, file, make: (rename) => blobOf(output, rename) },
    ]),
    ...tables.map(([name, output]) => {
      const file = name.replace(/\.tsv$/, '.xlsx');
      return workbook(file, file, { [name]: output });
    }),
    ...(tables.length > 1
      ? [workbook('tables.xlsx', 'All tables in one workbook', Object.fromEntries(tables))]
      : []),
  ]);
  return <ExportMenu label={label} placeholder={label} className="download" exports={exports} />;
}
