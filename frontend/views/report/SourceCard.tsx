import type { Role } from '../../messages.ts';
import type { Preview, Source } from '../../study/source.ts';
import { Select } from '../common/controls.tsx';
import { describeSource } from '../setup/SourceList.tsx';
import { update } from '../state/analysis.ts';
import { reread } from '../state/files.ts';
import { useStore } from '../state/store.ts';

const ROLES: [Role, string][] = [
  ['expression', 'Expression values'],
  ['samples', 'Sample sheet'],
  ['sets', 'Gene sets'],
  ['annotation', 'Probe annotation'],
];

function PreviewTable({ preview: { columns, rows } }: { preview: Preview }) {
  return (
    <div className="preview" tabIndex={0} role="group" aria-label="Preview">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, use }, j) => (
              <th key={j} className={use} title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, i) => (
            <tr key={i}>
              {columns.map(({ use }, j) => (
                <td key={j} className={use}>
                  {cells[j]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Orientation() {
  const samplesIn = useStore((state) => state.settings.samplesIn);
  return (
    <Select
      label="Samples are in"
      value={samplesIn}
      options={[
        ['auto', 'Recognise it'],
        ['columns', 'Columns'],
        ['rows', 'Rows'],
      ]}
      onChange={(next) => update({ samplesIn: next })}
    />
  );
}

export function SourceCard({ source, open }: { source: Source; open: boolean }) {
  const { file, format, role, parts, preview } = source;
  return (
    <details className={`source-card ${role}`} open={open}>
      <summary>
        <b>{file.name}</b>{' '}
        <span className="muted">
          {format} · {describeSource(source)}
        </span>
      </summary>
      <div className="buttons">
        <Select
          label="Read as"
          value={role}
          options={ROLES}
          onChange={(next) => void reread(source, next)}
        />
        {source.expression && <Orientation />}
        {parts && parts.names.length > 1 && (
          <Select
            label="Sheet"
            value={parts.chosen}
            options={parts.names.map((name) => [name, name])}
            onChange={(part) => void reread(source, role, part)}
          />
        )}
      </div>
      {preview && <PreviewTable preview={preview} />}
    </details>
  );
}
