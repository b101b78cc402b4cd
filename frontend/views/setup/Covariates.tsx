import { useMemo } from 'react';
import {
  evidentReading,
  readAs,
  sameName,
  statedReading,
  withoutCovariate,
} from '../../analysis/covariates.ts';
import type { Question } from '../../settings.ts';
import { levelsOf, type Column } from '../../study/columns.ts';
import { RemoveButton, Select } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

function Chosen({ name, column }: { name: string; column: Column | undefined }) {
  const settings = useStore((state) => state.settings);
  const { label, patch } = withoutCovariate(settings, name);
  const either = useMemo(() => column?.numbers && levelsOf(column).length > 2, [column]);
  return (
    <li className="filter spread">
      <span>{name}</span>
      {column && either && (
        <Select
          bare
          label={`${name} holds`}
          placeholder="Choose…"
          value={statedReading(settings, name) ?? evidentReading(column) ?? ''}
          options={[
            ['categorical', 'categories'],
            ['numeric', 'amounts'],
          ]}
          onChange={(reading) => update(readAs(settings, name, reading))}
        />
      )}
      <RemoveButton label={label} onClick={() => update(patch)} />
    </li>
  );
}

export function Covariates({ question, columns }: { question: Question; columns: Column[] }) {
  const { adjust, subjects } = useStore((state) => state.settings);
  const taken = [
    question.column,
    ...(question.kind === 'survival' ? [question.event] : []),
    ...('column' in subjects ? [subjects.column] : []),
    ...adjust,
  ];
  const free = columns.filter(({ name }) => !taken.includes(name));
  return (
    <>
      {free.length > 0 && (
        <Select
          label="Adjust for"
          placeholder={adjust.length > 0 ? 'Add another…' : 'Nothing'}
          value=""
          options={free.map(({ name }) => [name, name])}
          onChange={(name) => update({ adjust: [...adjust, name] })}
        />
      )}
      {adjust.length > 0 && (
        <ul className="covariates" aria-label="Covariates">
          {adjust.map((name) => (
            <Chosen
              key={name}
              name={name}
              column={columns.find((column) => sameName(column.name, name))}
            />
          ))}
        </ul>
      )}
    </>
  );
}
