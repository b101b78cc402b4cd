import type { Filter } from '../../settings.ts';
import type { Samples } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import { Select } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

function isExclusion({ column, keep }: Filter): boolean {
  return column === NAME_COLUMN && !keep;
}

interface Props {
  samples: Samples;
  marked: string;
  onMark: (sample: string) => void;
}

/** An exclusion is an ordinary filter on the sample's name. */
export function Exclusions({ samples: { names, columns }, marked, onMark }: Props) {
  const filters = useStore((state) => state.settings.filters);
  const excluded = filters.filter(isExclusion).flatMap(({ values }) => values);
  const exclude = (values: string[]) =>
    update({
      filters: [
        ...filters.filter((filter) => !isExclusion(filter)),
        ...(values.length > 0 ? [{ column: NAME_COLUMN, values, keep: false }] : []),
      ],
    });
  const sample = names.indexOf(marked);

  return (
    <div className="exclusions">
      <Select
        bare
        label="Sample"
        placeholder="Click or choose a sample…"
        value={sample < 0 ? '' : marked}
        options={names.map((name) => [name, name])}
        onChange={onMark}
      />
      {sample >= 0 && (
        <>
          <ul className="small">
            {columns.slice(1, 9).map(({ name, labels }) => (
              <li key={name}>
                <span className="muted">{name}:</span> {labels[sample] ?? 'no value'}
              </li>
            ))}
          </ul>
          <button onClick={() => exclude([...excluded, marked])}>Exclude this sample</button>
        </>
      )}
      {excluded.length > 0 && <h3>Excluded</h3>}
      {excluded.map((name) => (
        <p key={name} className="spread">
          {name}
          <button
            className="link"
            aria-label={`Undo the exclusion of ${name}`}
            onClick={() => exclude(excluded.filter((each) => each !== name))}
          >
            Undo
          </button>
        </p>
      ))}
    </div>
  );
}
