import { useState } from 'react';
import { baselinesOf } from '../../analysis/signature/contrasts.ts';
import { counted, examples } from '../../messages.ts';
import { Search, Select } from '../common/controls.tsx';
import { LongList } from '../common/LongList.tsx';
import { controlsIn, controlsOf, type RoleRow } from './roles.ts';

const ROLES = [
  ['treated', 'Treated'],
  ['control', 'Control'],
  ['unused', 'Not used'],
] as const;

interface Props {
  rows: RoleRow[];
  titleOf: (sample: string) => string;
  onChange: (rows: RoleRow[]) => void;
}

/** Every sample's part in the ratios. */
export function RoleTable({ rows, titleOf, onChange }: Props) {
  const [query, setQuery] = useState('');
  const shown = rows.filter(({ sample }) =>
    `${sample} ${titleOf(sample)}`.toLowerCase().includes(query.toLowerCase()),
  );
  const change = (chosen: RoleRow[], patch: Partial<RoleRow>) =>
    onChange(rows.map((row) => (chosen.includes(row) ? { ...row, ...patch } : row)));

  const all = controlsIn(rows);
  const inUse = rows.map((row) => ({ ...row, controls: controlsOf(row, all) }));
  const { groups } = baselinesOf(inUse);
  const describe = (names: string[]) =>
    names.length === all.length && names.length > 1
      ? `All ${names.length} controls`
      : names.length > 1
        ? `${names.length} controls: ${examples(names.map(titleOf), 3)}`
        : titleOf(names[0] ?? 'No control yet');
  const options = new Map(
    [all, ...groups, ...all.map((name) => [name])].map((names) => [
      JSON.stringify(names),
      describe(names),
    ]),
  );

  return (
    <>
      <div className="spread">
        <Search label="Find samples" value={query} onChange={setQuery} />
        <Select
          bare
          label="Role of all shown"
          placeholder={`Mark ${counted(shown.length, 'sample')} as…`}
          value=""
          options={ROLES}
          onChange={(role) => change(shown, { role })}
        />
      </div>
      <div className="roles">
        <div className="role muted small" aria-hidden>
          <span>Sample</span>
          <span>Role</span>
          <span>Over</span>
          <span>Condition</span>
        </div>
        <LongList
          label="Samples"
          items={shown}
          rows={10}
          render={(row) => (
            <div className="role">
              <span title={row.sample}>{titleOf(row.sample)}</span>
              <Select
                bare
                label={`Role of ${row.sample}`}
                value={row.role}
                options={ROLES}
                onChange={(role) => change([row], { role })}
              />
              {row.role === 'treated' && (
                <>
                  <Select
                    bare
                    label={`Control of ${row.sample}`}
                    value={JSON.stringify(controlsOf(row, all))}
                    options={[...options]}
                    onChange={(key) => {
                      const controls = JSON.parse(key) as string[];
                      change([row], { controls: controls.length < all.length ? controls : [] });
                    }}
                  />
                  <input
                    aria-label={`Condition of ${row.sample}`}
                    value={row.condition}
                    onChange={({ target }) => change([row], { condition: target.value })}
                  />
                </>
              )}
            </div>
          )}
        />
      </div>
    </>
  );
}
