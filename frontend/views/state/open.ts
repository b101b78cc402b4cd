import type { Role } from '../../messages.ts';
import type { InputFile } from '../../study/source.ts';
import { allTabs } from '../tabs.ts';
import { addFiles } from './files.ts';
import { setState } from './store.ts';

/** Hands each file to the view that claims its kind, and the rest to the study. */
export async function openFiles(
  files: InputFile[],
  options: { role?: Role; skipped?: string[] },
): Promise<void> {
  let rest = files;
  try {
    for (const { opens } of allTabs()) {
      const claimed = rest.filter(({ name }) => opens?.names.test(name));
      const others = rest.filter((file) => !claimed.includes(file));
      if (opens && claimed.length > 0) rest = await opens.open(claimed, others);
    }
  } catch (error) {
    setState({ failures: [error as Error] });
    return;
  }
  if (rest.length > 0) await addFiles(rest, options);
}
