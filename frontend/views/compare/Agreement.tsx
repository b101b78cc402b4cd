import { useMemo, useState } from 'react';
import type { ComparedSet, Comparison } from '../../analysis/compare/compare.ts';
import { METHOD_NAMES } from '../../analysis/score/wording.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { whole } from '../../messages.ts';
import type { Rival } from '../../settings/score.ts';
import { LEGEND, MOST_RANKS, rankPlot } from './rank-plot.ts';

interface Props {
  comparison: Comparison;
  chosen: ComparedSet | undefined;
}

export function Agreement({ comparison, chosen }: Props) {
  const { methods, correlations, shared } = comparison;
  const [wanted, setWanted] = useState<Rival[]>([]);
  const [first = -1, second = -1] = wanted.map((one) =>
    methods.findIndex(({ method }) => method === one),
  );
  const [x, y] = first < 0 || second < 0 ? [0, 1] : [first, second];
  const options = useMemo(() => rankPlot(comparison, [x, y], chosen), [comparison, x, y, chosen]);
  const names = methods.map(({ method }) => METHOD_NAMES[method]);

  const cell = (row: number, column: number) => {
    const both = whole(at(at(shared, row), column));
    if (row === column) return <span className="muted small">{both} significant</span>;
    if (column > row) return null;
    const rho = at(at(correlations, row), column);
    const text = Number.isNaN(rho) ? '–' : formatSigned(rho);
    const tint = Math.round(35 * Math.max(0, rho || 0) ** 2);
    return (
      <button
        aria-label={`${text}, ${both} shared: ${at(names, column)} and ${at(names, row)}`}
        aria-pressed={column === x && row === y}
        style={{ background: `color-mix(in srgb, var(--accent) ${tint}%, var(--paper))` }}
        onClick={() => setWanted([at(methods, column).method, at(methods, row).method])}
      >
        <b>{text}</b> <small>{both} shared</small>
      </button>
    );
  };

  return (
    <section className="card" aria-label="Agreement">
      <h2>How far the methods agree</h2>
      <div className="agreement">
        <div>
          <table>
            <tbody>
              {names.map((name, row) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  {names.map((other, column) => (
                    <td key={other}>{cell(row, column)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <td />
                {names.map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </tfoot>
          </table>
          <p className="muted small">
            How alike two methods rank the pathways (Spearman’s ρ: 1 is the same order), and how
            many both find significant. Select a pair to plot it.
          </p>
        </div>
        <div>
          <Figure
            name={`Ranks by ${at(names, x)} and ${at(names, y)}`}
            options={options}
            legend={LEGEND}
          />
          <ul className="legend">
            {LEGEND.map(({ label, colour }) => (
              <li key={label}>
                <i style={{ background: colour }} />
                {label}
              </li>
            ))}
          </ul>
          {comparison.sets.length > MOST_RANKS && (
            <p className="muted small">Each method’s strongest {MOST_RANKS} pathways are drawn.</p>
          )}
        </div>
      </div>
    </section>
  );
}
