// All that is drawn over and around the cells.
import { at } from '../../collections.ts';
import { isDark, SHADES, shadesOf, stepOf } from './colours.ts';
import { emphasisMarks, labelMarks, labelsOf, sideMarks } from './label-marks.ts';
import { boxIn, cellLane } from './layout.ts';
import { PRINT, type Mark } from './marks.ts';
import type { AxisScene, Scene } from './scene.ts';
import { LINE, textWidth } from './text.ts';
import { titleMarks, trackMarks } from './track-marks.ts';
import { treeMarks } from './tree-marks.ts';

const VALUE_SIZE = 10;

/** Hairlines between cells that are large enough to be read one by one. */
function gridMarks({ rows, columns, layout, theme, ratio }: Scene): Mark[] {
  if (Math.min(rows.ruler.cell, columns.ruler.cell) < 9) return [];
  const lines = ({ margin, slots }: AxisScene) => {
    const lane = cellLane(layout, margin.direction);
    return slots.slice(0, -1).map(({ to }) => boxIn(margin, lane, to / ratio - 1, to / ratio));
  };
  const boxes = [...lines(rows), ...lines(columns)];
  return [{ kind: 'boxes', colour: theme.paper, opacity: 0.55, boxes }];
}

function valueMarks({ model, rows, columns, layout, colouring, theme, ratio }: Scene): Mark[] {
  if (!model.showValues || rows.ruler.cell < LINE || columns.ruler.cell < 22) return [];
  const { low, high, palette } = colouring;
  const { pixels } = shadesOf(palette, theme.dark);
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(Math.max(-low, high, 1))));
  return rows.slots.flatMap((row) =>
    columns.slots.flatMap((column): Mark[] => {
      const line = at(model.values, at(rows.arranged.order, row.begin));
      const value = at(line, at(columns.arranged.order, column.begin));
      const text = value.toFixed(decimals).replace('-', '−');
      const [width, height] = [(column.to - column.from) / ratio, (row.to - row.from) / ratio];
      if (Number.isNaN(value) || height < LINE || textWidth(text, VALUE_SIZE) > width - 2)
        return [];
      const x = layout.cells.x + column.from / ratio + width / 2;
      const y = layout.cells.y + row.from / ratio + height / 2;
      const colour = isDark(at(pixels, stepOf(value, low, high, SHADES))) ? PRINT.paper : PRINT.ink;
      return [{ kind: 'text', text, x, y, colour, anchor: 'middle', size: VALUE_SIZE }];
    }),
  );
}

export function marksOf(scene: Scene): Mark[] {
  const around = [scene.rows, scene.columns].flatMap((axis) => {
    const labels = axis.margin.labels.size > 0 ? labelsOf(axis, scene.landmarks) : [];
    return [
      ...treeMarks(axis, scene.theme),
      ...titleMarks(scene, axis),
      ...trackMarks(scene, axis),
      ...labelMarks(scene, axis, labels),
      ...(axis === scene.rows ? sideMarks(scene, labels) : []),
      ...(scene.landmarks ? emphasisMarks(scene, axis) : []),
    ];
  });
  return [...gridMarks(scene), ...valueMarks(scene), ...around];
}
