import { COLLECTIONS } from '../../catalogue.ts';
import { counted, whole } from '../../messages.ts';
import { heightOf } from '../../study/expression.ts';
import type { Source } from '../../study/source.ts';
import { RemoveButton } from '../common/controls.tsx';
import { keyOf, removeSource } from '../state/files.ts';
import { useStore } from '../state/store.ts';

export function describeSource({
  expression,
  cells,
  sets,
  annotation,
  sheet,
  format,
}: Source): string {
  if (expression)
    return `${whole(heightOf(expression))} rows × ${counted(expression.samples.length, 'column')}`;
  if (cells)
    return `${counted(cells.genes.positions.length, 'gene')} × ${counted(cells.names.length, 'cell')}`;
  if (sets) return counted(sets.length, 'set');
  if (annotation) return `Genes of ${counted(annotation.size, 'probe')}`;
  return sheet ? `Describes ${counted(sheet.columns[0]?.cells.length ?? 0, 'sample')}` : format;
}

function titleOf({ file }: Source): string {
  return COLLECTIONS.find(({ name }) => name === file.name)?.title ?? file.name;
}

/** The loaded gene sets, or everything else. */
export function SourceList({ sets }: { sets: boolean }) {
  const loaded = useStore((state) => state.loaded).filter(
    ({ source }) => (source.role === 'sets') === sets,
  );
  if (loaded.length === 0) return <p className="muted">None yet.</p>;
  return (
    <ul className="sources">
      {loaded.map(({ source }) => (
        <li key={keyOf(source)} className="spread">
          <div>
            <b title={source.file.name}>{titleOf(source)}</b>
            <span className="muted small">{describeSource(source)}</span>
          </div>
          <RemoveButton label={`Remove ${source.file.name}`} onClick={() => removeSource(source)} />
        </li>
      ))}
    </ul>
  );
}
