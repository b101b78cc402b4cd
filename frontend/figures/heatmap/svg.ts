// A heatmap as a standalone SVG, from the same layout and marks as on screen. It needs no DOM.
import { toBase64 } from '@exodus/bytes/base64.js';
import { at } from '../../collections.ts';
import { breathe } from '../../work.ts';
import { arrange, positionsIn, type Arranged, type Choice } from './arrange.ts';
import { Cells, rasterise } from './cells.ts';
import { hexOf, type Colouring } from './colours.ts';
import { layOut, LEAST_LABELLED, lengthFor } from './layout.ts';
import { flowLegends, legendsOf } from './legends.ts';
import { boxMarks, ByColour, PRINT, type Box, type Mark } from './marks.ts';
import { both, type Both, type Direction, type HeatmapModel } from './model.ts';
import { pngOf } from './png.ts';
import { clamp, WHOLE, type Span } from './ruler.ts';
import { marksOf } from './scene-marks.ts';
import {
  colouringOf,
  describeMerging,
  describeView,
  isZoomed,
  sceneOf,
  type Scene,
} from './scene.ts';
import { escaped, svgOf, tag } from './svg-marks.ts';
import { textWidth, widest } from './text.ts';

/** What the user changed on screen. With none of it, the whole heatmap is drawn as it starts. */
export interface Changes {
  choices?: Both<Partial<Choice>>;
  colouring?: Colouring;
  /** Items that are named even where there is no room to name all. */
  found?: Both<readonly number[]>;
  /** Only this part, at its size on screen. */
  part?: { view: Both<Span>; width: number; height: number } | undefined;
}

const MOST_RECTS = 40_000;
/** The image's pixels to each of the layout's: 288 to the inch. */
const IMAGE_RATIO = 3;
const MARGIN = 10;
const LEAST_WIDTH = 380;

/** Cells are whole pixels, and large enough to be named unless the figure would outgrow a page. */
function lengthOnPaper(model: HeatmapModel, axis: Arranged, direction: Direction): number {
  const count = axis.order.length;
  if (direction === 'rows')
    return count > 150 ? 720 : lengthFor(axis, clamp(Math.floor(480 / count), 11, 20));
  if (count > 100) return 640;
  const level = count <= 8 ? Math.ceil(1.06 * widest(model.columns.labels)) + 8 : 0;
  const most = level <= 96 ? Math.max(level, 30) : 30;
  return lengthFor(axis, clamp(Math.floor(560 / count), 9, most));
}

function cellRects({ rows, columns, layout }: Scene, lines: (Uint32Array | undefined)[]): Mark[] {
  const boxes = new ByColour<Box>();
  for (const row of rows.slots) {
    for (const { bin, from, to } of columns.slots) {
      const [x, y] = [layout.cells.x + from, layout.cells.y + row.from];
      const box = { x, y, width: to - from, height: row.to - row.from };
      boxes.add(hexOf(at(lines[row.bin] ?? [], bin)), box);
    }
  }
  return boxMarks(boxes);
}

async function drawCells(scene: Scene, cells: Cells): Promise<string> {
  const { rows, columns, layout, ratio } = scene;
  const pause = () => breathe({});
  const grid = { rows: rows.bins, columns: columns.bins };
  for (const slot of rows.slots) {
    cells.colour(grid, [slot]);
    await pause();
  }
  const lines = cells.known(grid);
  if (ratio === 1) {
    let rects = '';
    for (const mark of cellRects(scene, lines)) {
      rects += svgOf(mark);
      await pause();
    }
    return tag('g', { class: 'cells', 'shape-rendering': 'crispEdges' }, rects);
  }
  const width = Math.round(layout.cells.width * ratio);
  const picture = {
    width,
    pixels: new Uint32Array(width * Math.round(layout.cells.height * ratio)),
  };
  rasterise(picture, { rows: rows.slots, columns: columns.slots }, ({ bin }) => lines[bin]);
  const href = `data:image/png;base64,${toBase64(await pngOf(picture, pause))}`;
  return tag('image', { ...layout.cells, preserveAspectRatio: 'none', 'xlink:href': href });
}

function sceneOnPaper(model: HeatmapModel, { choices, colouring, found, part }: Changes): Scene {
  const axes = both((direction) => arrange(model[direction], choices?.[direction]));
  const view = part?.view ?? { rows: WHOLE, columns: WHOLE };
  const lengths = part
    ? { rows: part.height, columns: part.width }
    : both((direction) => lengthOnPaper(model, axes[direction], direction));
  const emphasis = both((direction) => ({
    selected: new Int32Array(),
    found: positionsIn(axes[direction], found?.[direction] ?? []),
  }));
  const figureWith = (named?: Both<boolean>) => ({
    model,
    axes,
    emphasis,
    layout: layOut(model, axes, { cells: { width: lengths.columns, height: lengths.rows } }, named),
    colouring: colouring ?? colouringOf(model.scale),
    theme: PRINT,
    landmarks: false,
  });
  const trial = sceneOf(figureWith({ rows: false, columns: false }), view);
  const figure = figureWith(
    both((d) => trial[d].ruler.cell >= LEAST_LABELLED || emphasis[d].found.length > 0),
  );
  const few = trial.rows.slots.length * trial.columns.slots.length <= MOST_RECTS;
  const large = Math.min(trial.rows.ruler.cell, trial.columns.ruler.cell) >= 3;
  return sceneOf(figure, view, few && large ? 1 : IMAGE_RATIO);
}

/** What a reader could not count or see for themselves. */
function footnotes(scene: Scene): string[] {
  const named = [scene.rows, scene.columns].every(({ ruler }) => ruler.cell >= LEAST_LABELLED);
  return named && !isZoomed(scene)
    ? []
    : [[describeView(scene), describeMerging(scene)].join(' ').trim()];
}

/** Text, trees and legends are vectors. So are the cells, unless they are very many or very small. */
export async function heatmapSvg(model: HeatmapModel, changes: Changes = {}): Promise<string> {
  const scene = sceneOnPaper(model, changes);
  const { layout, axes, colouring } = scene;
  const matrix = { values: model.values, rows: axes.rows.order, columns: axes.columns.order };
  const cells = new Cells(matrix, colouring, false);
  const drawn = await drawCells(scene, cells);

  const notes = [model.caption ?? [], footnotes(scene)].flat();
  const legends = legendsOf(scene, cells.anyMissing, 60);
  const words = legends.flatMap(({ title, keys }) => [title, ...keys.map(({ label }) => label)]);
  const room = Math.max(layout.width, LEAST_WIDTH, 1.06 * widest(words) + 30);
  const key = flowLegends(legends, room, PRINT);
  const noted = notes.map((text, i): Mark => ({
    kind: 'text',
    text,
    x: 1,
    y: key.height + 10 + 16 * i,
    colour: PRINT.muted,
  }));
  const inner = Math.max(layout.width, key.width, ...notes.map((note) => textWidth(note)));
  const width = Math.ceil(inner) + 2 * MARGIN;
  const height = layout.height + 10 + key.height + 18 * notes.length + 2 * MARGIN;
  const placed = (x: number, y: number, content: string) =>
    tag('g', { transform: `translate(${MARGIN + Math.round(x)} ${MARGIN + y})` }, content);
  const indent = Math.min(layout.cells.x, inner - Math.max(key.width, widest(notes)));
  return tag(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      'xmlns:xlink': 'http://www.w3.org/1999/xlink',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      'font-family': 'Arial, Helvetica, sans-serif',
      role: 'img',
    },
    [
      tag('title', {}, escaped(model.name)),
      tag('rect', { width, height, fill: PRINT.paper }),
      placed(0, 0, drawn + marksOf(scene).map(svgOf).join('')),
      placed(indent, layout.height + 10, [...key.marks, ...noted].map(svgOf).join('')),
    ].join('\n'),
  );
}
