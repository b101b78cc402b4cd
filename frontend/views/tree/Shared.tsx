// The pathways that the selected samples share.
import { useCallback, useState } from 'react';
import type { SharedFeature } from '../../../wasm/core.ts';
import { records } from '../../analysis/outputs.ts';
import { nodeOf } from '../../analysis/tree/groups.ts';
import { sharedPathways } from '../../analysis/tree/overlap.ts';
import { percentOf, type Tree } from '../../analysis/tree/tree.ts';
import { at, pick, positionsOf } from '../../collections.ts';
import type { Axis } from '../../figures/heatmap/model.ts';
import { counted, examples, whole } from '../../messages.ts';
import type { Rows } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { RemoveButton } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { useJob } from '../state/useJob.ts';

interface Props {
  values: Rows;
  /** Whether a value is high or low beside its row's mean, rather than beside zero. */
  centre: boolean;
  rows: Axis;
  columns: Axis;
  tree: Tree | null;
  samples: ReadonlySet<number>;
  onClose: () => void;
}

const FIRST_SHOWN = 10;
const MOST_GROUPS = 4;

function describeBranch(tree: Tree | null, samples: ReadonlySet<number>): string {
  const node = tree && nodeOf(tree, samples);
  if (!node) return tree ? 'They are not one branch of the tree.' : '';
  if (node.support === null) return 'They are one branch of the tree.';
  const au = node.au === null ? '' : ` (AU ${percentOf(node.au)}%)`;
  return `They are one branch, with ${percentOf(node.support)}% support${au}.`;
}

/** Such as "study: all A" or "stimulus: 3 LPS, 2 IFN". */
function describeGroups({ tracks = [] }: Axis, samples: number[]): string[] {
  return tracks.flatMap((track) => {
    if (track.hidden || !('labels' in track)) return [];
    const groups = [
      ...positionsOf(pick(track.labels, samples).map((label) => label ?? 'no value')),
    ];
    groups.sort(([, a], [, b]) => b.length - a.length);
    const parts = groups
      .slice(0, MOST_GROUPS)
      .map(([label, { length }]) => `${label} (${groups.length > 1 ? whole(length) : 'all'})`);
    return `${track.name}: ${parts.join(', ')}${groups.length > MOST_GROUPS ? ', …' : ''}.`;
  });
}

function directionOf(sign: number, centre: boolean): string {
  if (centre) return sign > 0 ? 'above average' : 'below average';
  return sign > 0 ? 'up' : 'down';
}

function SharedTable({
  found,
  rows,
  centre,
}: {
  found: SharedFeature[];
  rows: Axis;
  centre: boolean;
}) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { labels, onSelect } = rows;
  if (found.length === 0) return <p>No pathway goes the same way in most of them.</p>;
  const list = () =>
    found.map((shared) => ({
      set: at(labels, shared.feature),
      direction: directionOf(shared.sign, centre),
      selected: shared.inside,
      selected_tested: shared.insideMeasured,
      others: shared.outside,
      others_tested: shared.outsideMeasured,
      selected_mean: shared.insideMean,
      others_mean: shared.outsideMean,
    }));
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Pathway</th>
            <th scope="col">Direction</th>
            <th scope="col">In these</th>
            <th scope="col">In the others</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, shown).map(({ feature, sign, ...counts }) => (
            <tr key={feature}>
              <td>
                {onSelect ? (
                  <button className="link" onClick={() => onSelect([feature])}>
                    {labels[feature]}
                  </button>
                ) : (
                  labels[feature]
                )}
              </td>
              <td className={sign > 0 ? 'up' : 'down'}>{directionOf(sign, centre)}</td>
              <td>{`${whole(counts.inside)} of ${whole(counts.insideMeasured)}`}</td>
              <td>{`${whole(counts.outside)} of ${whole(counts.outsideMeasured)}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="spread">
        <p className="muted small">
          {counted(found.length, 'pathway goes', 'pathways go')} the same way in most of them; those
          that best set them apart come first. This describes them, and is no test.{' '}
          {shown < found.length && (
            <button className="link" onClick={() => setShown(shown + 5 * FIRST_SHOWN)}>
              Show more
            </button>
          )}
        </p>
        <Download label="Download list" outputs={{ 'shared-pathways.tsv': records(list) }} />
      </div>
    </>
  );
}

export function Shared({ values, centre, rows, columns, tree, samples, onClose }: Props) {
  const job = useJob(
    useCallback(
      (work: Work) => sharedPathways(work, values, [...samples], centre),
      [values, samples, centre],
    ),
  );
  const title = `What these ${counted(samples.size, columns.noun)} share`;
  return (
    <section className="tree-shared" aria-label={title}>
      <header className="spread">
        <h3>{title}</h3>
        <RemoveButton label="Close" onClick={onClose} />
      </header>
      <p className="small">
        {examples(pick(columns.labels, [...samples]))}. {describeBranch(tree, samples)}{' '}
        <span className="muted">{describeGroups(columns, [...samples]).join(' ')}</span>
      </p>
      <Awaited job={job}>
        {(found) => !job.progress && <SharedTable found={found} rows={rows} centre={centre} />}
      </Awaited>
    </section>
  );
}
