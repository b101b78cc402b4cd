import type { ReactNode } from 'react';
import './estimates.css';

export interface EstimateRow {
  label: ReactNode;
  colour?: string | undefined;
  cells: ReactNode[];
}

interface Props {
  label: string;
  head: string[];
  rows: EstimateRow[];
}

/** A short table of named rows and their figures. */
export function Estimates({ label, head, rows }: Props) {
  return (
    <div className="estimates" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label: name, colour, cells }, row) => (
            <tr key={row}>
              <th scope="row">
                {colour && <i style={{ background: colour }} />}
                {name}
              </th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
