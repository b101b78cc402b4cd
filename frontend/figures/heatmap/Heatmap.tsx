import { useCallback, useEffect, useId, useMemo, useRef, useState } from 'react';
import { at } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { Check, Search } from '../../views/common/controls.tsx';
import { FigureMenu } from '../../views/export/FigureMenu.tsx';
import { middleOf, zoomed, type View } from './gestures.ts';
import { ZOOM_STEP } from './keys.ts';
import { LEGIBLE } from './layout.ts';
import { Legends } from './Legends.tsx';
import { both, DIRECTIONS, type Axis, type Direction, type HeatmapModel } from './model.ts';
import { AxisOptions, ColourOptions } from './Options.tsx';
import { isZoomed } from './painter.ts';
import { centreOn, rulerOf, WHOLE, within } from './ruler.ts';
import { describeMerging, sceneOf, spanFor, type Scene } from './scene.ts';
import { usePixelRatio, useWidth } from './screen.ts';
import { find } from './search.ts';
import { Stage } from './Stage.tsx';
import { useFigure, useKeyed } from './useFigure.ts';
import './heatmap.css';

function describeView({ rows, columns }: Scene): string {
  const parts = [rows, columns].map(({ axis, range: [first, end], ruler: { count } }) => {
    const all = counted(count, axis.noun);
    return end - first < count ? `${whole(first + 1)}–${whole(end)} of ${all}` : all;
  });
  return `${parts.join(' by ')}.`;
}

function Drawn({ model, width }: { model: HeatmapModel; width: number }) {
  const [{ query, hit }, setSearch] = useState({ query: '', hit: 0 });
  const [open, setOpen] = useState(false);
  const [onlyPart, setOnlyPart] = useState(false);
  const [anyMissing, setAnyMissing] = useState(false);
  const panel = useId();
  const { figure, cells, tintWith, ...axes } = useFigure(model, width, query);
  const { layout, colouring } = figure;

  const [moved, setMoved] = useKeyed<View | null>(
    `${axes.rows.order.length} ${axes.columns.order.length}`,
    null,
  );
  const start = useMemo(
    () => both((d) => (model[d].startLegible ? spanFor(layout[d], LEGIBLE[d]) : WHOLE)),
    [model, layout],
  );
  const view = useMemo(
    () => both((d) => within(layout[d], (moved ?? start)[d])),
    [layout, moved, start],
  );
  const move = (change: (from: View) => View) =>
    setMoved((last) => change(both((d) => within(layout[d], (last ?? start)[d]))));
  const ratio = usePixelRatio();
  const scene = useMemo(() => sceneOf(figure, view, ratio), [figure, view, ratio]);

  const centre = (direction: Direction, position: number, cell: number) =>
    move((from) => ({
      ...from,
      [direction]: centreOn(layout[direction], from[direction], position, cell),
    }));
  const search = (text: string, step: number) => {
    const hits = DIRECTIONS.flatMap((direction) =>
      find(model[direction].labels, axes[direction].order, text).map((item) => ({
        direction,
        item,
      })),
    );
    const next = (step + hits.length) % hits.length || 0;
    setSearch({ query: text, hit: next });
    if (hits.length === 0) return;
    const { direction, item } = at(hits, next);
    centre(direction, at(figure.axes[direction].positions, item), LEGIBLE[direction]);
  };
  const hits = axes.rows.found.length + axes.columns.found.length;

  // One row that is selected elsewhere is brought into view.
  const { selected, range } = scene.rows;
  const only = selected.length === 1 ? at(figure.axes.rows.order, at(selected, 0)) : null;
  const follow = useRef(() => undefined as unknown);
  useEffect(() => {
    follow.current = () => {
      const position = selected[0] ?? range[0];
      if (position < range[0] || position >= range[1]) centre('rows', position, 0);
    };
  });
  useEffect(() => {
    if (only !== null) follow.current();
  }, [only]);

  const svg = async () => {
    const { heatmapSvg } = await import('./svg.ts');
    return heatmapSvg(model, {
      choices: both((d) => axes[d].chosen),
      found: both((d) => axes[d].found),
      colouring,
      part: onlyPart && isZoomed(scene) ? { view, ...layout.cells } : undefined,
    });
  };
  const zoom = (factor: number) => move((from) => zoomed(scene, from, factor, middleOf(scene)));
  const zoomable = DIRECTIONS.some((d) => layout[d].mostZoom > 1);
  const closest = DIRECTIONS.every((d) => view[d].zoom >= layout[d].mostZoom);
  const onPainted = useCallback(() => setAnyMissing(cells.anyMissing), [cells]);
  const nouns = [...new Set([model.rows.noun, model.columns.noun])].join(' or ');
  const several = DIRECTIONS.filter((d) => scene[d].selected.length > (d === 'rows' ? 1 : 0));

  return (
    <>
      <div className="heatmap-tools">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            search(query, hit + 1);
          }}
        >
          <Search label={`Find ${nouns}`} value={query} onChange={(text) => search(text, 0)} />
          <span className="muted" role="status">
            {query.trim() &&
              (hits > 0 ? `${whole(Math.min(hit + 1, hits))} of ${whole(hits)}` : 'No match')}
          </span>
          {hits > 1 && <button>Next</button>}
        </form>
        {zoomable && (
          <div className="heatmap-zoom" role="group" aria-label="Zoom">
            <button
              aria-label="Zoom out"
              aria-disabled={!isZoomed(scene)}
              onClick={() => zoom(1 / ZOOM_STEP)}
            >
              −
            </button>
            <button aria-label="Zoom in" aria-disabled={closest} onClick={() => zoom(ZOOM_STEP)}>
              +
            </button>
            <button aria-disabled={!isZoomed(scene)} onClick={() => zoom(0)}>
              Fit all
            </button>
          </div>
        )}
        <button aria-expanded={open} aria-controls={panel} onClick={() => setOpen(!open)}>
          Arrange
        </button>
        <FigureMenu name={model.name} svg={svg} />
      </div>
      <div className="heatmap-options" id={panel} hidden={!open}>
        {open && (
          <>
            <AxisOptions
              title="Rows"
              axis={model.rows}
              arranged={axes.rows.arranged}
              onChange={axes.rows.choose}
            />
            <AxisOptions
              title="Columns"
              axis={model.columns}
              arranged={axes.columns.arranged}
              onChange={axes.columns.choose}
            />
            <ColourOptions
              colouring={colouring}
              centred={model.scale.kind === 'diverging'}
              crowded={DIRECTIONS.some((d) => rulerOf(layout[d], WHOLE).cell < 1)}
              onChange={tintWith}
            />
            <footer>
              {zoomable && (
                <Check checked={onlyPart} onChange={setOnlyPart}>
                  Save only the part in view
                </Check>
              )}
              <p className="muted">
                Drag to move, and pinch or scroll with Ctrl to zoom. Click a name, a title or a
                branch to select; Ctrl adds and Shift extends. By keyboard: arrows read the cells, +
                and − zoom, R and C select the row and column, and with Shift their cluster.
              </p>
            </footer>
          </>
        )}
      </div>
      <Stage
        scene={scene}
        view={view}
        cells={cells}
        move={move}
        select={(direction, items) => axes[direction].select(items)}
        onPainted={onPainted}
      />
      <Legends figure={figure} anyMissing={anyMissing} room={width} />
      <p className="heatmap-status muted">
        {describeView(scene)} {describeMerging(scene)}
        {several.map((d) => (
          <span key={d}>
            {' '}
            {counted(scene[d].selected.length, model[d].noun)} selected.{' '}
            <button
              className="link"
              aria-label={`Clear the selected ${model[d].noun}s`}
              onClick={() => axes[d].select([])}
            >
              Clear
            </button>
          </span>
        ))}
      </p>
    </>
  );
}

function isEmpty({ labels, order, tree }: Axis): boolean {
  return (tree ? tree.order.length + tree.outside.length : (order ?? labels).length) === 0;
}

export function Heatmap(model: HeatmapModel) {
  const element = useRef<HTMLElement>(null);
  const width = useWidth(element);
  const empty = [model.rows, model.columns].find(isEmpty);
  return (
    <figure className="heatmap-figure" aria-label={model.name} ref={element}>
      {empty && <p className="empty">There are no {empty.noun}s to show.</p>}
      {!empty && width > 0 && <Drawn model={model} width={width} />}
    </figure>
  );
}
