import { useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { bandsBy, groupingColumns, oneBand } from '../../figures/bands.ts';
import { Legend } from '../../figures/Legend.tsx';
import { levelsOf } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import { Select } from '../common/controls.tsx';
import './quality.css';

/** Colours samples by a column that the user picks: groups in `bands`, or numbers as `shades`. */
export function useColouring({ samples, plan }: Study) {
  const [picked, setPicked] = useState<string>();
  const columns = useMemo(
    () =>
      samples.columns.filter(
        (column) => column.name !== NAME_COLUMN && levelsOf(column).length > 1,
      ),
    [samples],
  );
  const column =
    columns.find(({ name }) => name === (picked ?? plan?.column.name)) ??
    groupingColumns(samples)[0] ??
    columns[0];
  const levels = useMemo(() => (column ? levelsOf(column) : []), [column]);
  const shades = levels.length > 6 && !column?.ambiguous ? (column?.numbers ?? null) : null;
  const bands = useMemo(() => {
    const leading =
      plan?.column.name === column?.name ? plan?.groups.map(({ label }) => label) : [];
    return column && !shades ? bandsBy(column, leading) : oneBand(samples);
  }, [column, shades, samples, plan]);

  const numbered = levels.filter(({ samples: [j = 0] }) => !Number.isNaN(shades?.[j]));
  const ends = [
    { label: `${column?.name}: ${numbered[0]?.label} (lowest)`, colour: '#440154' },
    { label: 'midway', colour: '#21918c' },
    { label: `${numbered.at(-1)?.label} (highest)`, colour: '#fde725' },
  ];
  return {
    bands,
    shades,
    /** For an exported figure. */
    items: column ? (shades ? ends : bands) : [],
    chooser: column && (
      <Select
        label="Colour by"
        value={column.name}
        options={columns.map(({ name }) => [name, name])}
        onChange={setPicked}
      />
    ),
    legend: shades ? (
      <p className="legend">
        {column?.name}: {numbered[0]?.label} <i className="shades" /> {numbered.at(-1)?.label}
      </p>
    ) : (
      column && <Legend bands={bands} />
    ),
  };
}
