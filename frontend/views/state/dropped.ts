import { fromEvent, type FileWithPath } from 'file-selector';
import { InputError } from '../../messages.ts';
import { isData } from '../../study/read/containers.ts';
import { openFiles } from './open.ts';
import { setState } from './store.ts';

/** A dropped folder's files keep their paths, which often hold the only names that samples have. */
export async function addDropped(dataTransfer: DataTransfer): Promise<void> {
  try {
    const dropped = (await fromEvent({ type: 'drop', dataTransfer })) as FileWithPath[];
    const files = dropped.map((blob) => ({
      name: blob.path.replace(/^\.?\//, ''),
      blob,
    }));
    const wanted = ({ name }: { name: string }) => !name.includes('/') || isData(name);
    if (!files.some(wanted)) throw new InputError('The folder holds no tables.');
    const skipped = files.filter((file) => !wanted(file)).map(({ name }) => name);
    await openFiles(files.filter(wanted), { skipped });
  } catch (error) {
    setState({ failures: [error as Error] });
  }
}
