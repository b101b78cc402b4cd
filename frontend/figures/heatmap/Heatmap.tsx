import { useCallback, useId, useRef, useState } from 'react';
import { Check } from '../../views/common/controls.tsx';
import { FigureMenu } from '../../views/export/FigureMenu.tsx';
import { Legends } from './Legends.tsx';
import { both, DIRECTIONS, type Axis, type HeatmapModel } from './model.ts';
import { AxisOptions, ColourOptions } from './Options.tsx';
import { rulerOf, WHOLE } from './ruler.ts';
import { isZoomed } from './scene.ts';
import { useWidth } from './screen.ts';
import { Stage } from './Stage.tsx';
import { Finder, Status, Zoom } from './Tools.tsx';
import { useFigure } from './useFigure.ts';
import { useView } from './useView.ts';
import './heatmap.css';

const TITLES = { rows: 'Rows', columns: 'Columns' };

function Drawn({ model, width }: { model: HeatmapModel; width: number }) {
  const [query, setQuery] = useState('');
  const [open, setOpen] = useState(false);
  const [onlyPart, setOnlyPart] = useState(false);
  const [anyMissing, setAnyMissing] = useState(false);
  const panel = useId();
  const { figure, cells, tintWith, ...axes } = useFigure(model, width, query);
  const viewing = useView(figure);
  const { scene, view, move } = viewing;
  const { layout, colouring } = figure;
  const zoomable = DIRECTIONS.some((d) => layout[d].mostZoom > 1);
  const onPainted = useCallback(() => setAnyMissing(cells.anyMissing), [cells]);

  const svg = async () => {
    const { heatmapSvg } = await import('./svg.ts');
    return heatmapSvg(model, {
      choices: both((d) => axes[d].chosen),
      found: both((d) => axes[d].found),
      colouring,
      part: onlyPart && isZoomed(scene) ? { view, ...layout.cells } : undefined,
    });
  };

  return (
    <>
      <div className="heatmap-tools">
        <Finder {...viewing} query={query} onQuery={setQuery} />
        {zoomable && <Zoom {...viewing} />}
        <button
          aria-expanded={open}
          aria-controls={open ? panel : undefined}
          onClick={() => setOpen(!open)}
        >
          Sort and colour
        </button>
        <FigureMenu name={model.name} svg={svg} />
      </div>
      {open && (
        <div className="heatmap-options" id={panel}>
          {DIRECTIONS.map((d) => (
            <AxisOptions
              key={d}
              title={TITLES[d]}
              axis={model[d]}
              arranged={axes[d].arranged}
              onChange={axes[d].choose}
            />
          ))}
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
              Drag to move, and pinch or scroll with Ctrl to zoom. Click a name, a title or a branch
              to select; Ctrl adds and Shift extends. By keyboard: arrows read the cells, + and −
              zoom, R and C select the row and column, and with Shift their cluster.
            </p>
          </footer>
        </div>
      )}
      <Stage
        scene={scene}
        view={view}
        cells={cells}
        move={move}
        select={(direction, items) => axes[direction].select(items)}
        onPainted={onPainted}
      />
      <Legends figure={figure} anyMissing={anyMissing} room={width} />
      <Status {...viewing} onClear={(direction) => axes[direction].select([])} />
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
