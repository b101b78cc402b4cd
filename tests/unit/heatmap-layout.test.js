import { describe, expect, it } from 'vitest';
import { arrange } from '../../frontend/figures/heatmap/arrange.ts';
import { Cells, rasterise } from '../../frontend/figures/heatmap/cells.ts';
import { choose } from '../../frontend/figures/heatmap/choose.ts';
import { hexOf, PALETTES, shadesOf } from '../../frontend/figures/heatmap/colours.ts';
import { actionOf } from '../../frontend/figures/heatmap/keys.ts';
import { labelsOf } from '../../frontend/figures/heatmap/label-marks.ts';
import { layOut } from '../../frontend/figures/heatmap/layout.ts';
import { PRINT } from '../../frontend/figures/heatmap/marks.ts';
import { both } from '../../frontend/figures/heatmap/model.ts';
import * as ruler from '../../frontend/figures/heatmap/ruler.ts';
import { sampleAxis } from '../../frontend/figures/heatmap/samples.ts';
import { marksOf } from '../../frontend/figures/heatmap/scene-marks.ts';
import { colouringOf, describeMerging, sceneOf } from '../../frontend/figures/heatmap/scene.ts';
import { find } from '../../frontend/figures/heatmap/search.ts';
import * as targets from '../../frontend/figures/heatmap/targets.ts';
import { textWidth } from '../../frontend/figures/heatmap/text.ts';
import { modelOf, names, randomTree, seeded, treeOf } from '../support/heatmaps.js';

const [BLUE, WHITE, RED, GREY] = ['#2166ac', '#f7f7f7', '#b2182b', '#a3a5a5'];

function sceneFor(model, { width = 900, view, choices, colouring, selected, found, ratio } = {}) {
  const axes = both((d) => arrange(model[d], choices?.[d]));
  const figure = {
    model,
    axes,
    emphasis: both((d) => ({
      selected: Int32Array.from(selected?.[d] ?? []),
      found: Int32Array.from(found?.[d] ?? []),
    })),
    layout: layOut(model, axes, { width }),
    colouring: { ...colouringOf(model.scale), ...colouring },
    theme: PRINT,
    landmarks: true,
  };
  return sceneOf(figure, { rows: ruler.WHOLE, columns: ruler.WHOLE, ...view }, ratio);
}

/** The colour at each pixel of the cells. */
function picture({ model, rows, columns, layout, colouring }) {
  const matrix = {
    values: model.values,
    rows: rows.arranged.order,
    columns: columns.arranged.order,
  };
  const cells = new Cells(matrix, colouring, false);
  const grid = { rows: rows.bins, columns: columns.bins };
  cells.colour(grid, rows.slots);
  const { width, height } = layout.cells;
  const pixels = new Uint32Array(width * height);
  const lines = cells.known(grid);
  rasterise(
    { pixels, width },
    { rows: rows.slots, columns: columns.slots },
    ({ bin }) => lines[bin],
  );
  return {
    all: () => new Set([...new Set(pixels)].filter(Boolean).map(hexOf)),
    at: (x, y) => hexOf(pixels[y * width + x]),
  };
}

const texts = (scene) => marksOf(scene).filter(({ kind }) => kind === 'text');

describe('order and groups', () => {
  const tracks = [
    { name: 'arm', labels: ['b', 'a', null, 'b', 'a', 'a'] },
    { name: 'age', numbers: [50, NaN, 30, 40, 60, 40], hidden: true },
  ];
  const axis = { labels: ['S10', 'S2', 's1', 'T', 'A', 'B'], tracks };

  it('sorts by name as people do', () => {
    expect(arrange(axis, { sort: 'name' }).order).toEqual([4, 5, 2, 1, 0, 3]);
  });

  it('keeps ties in order and missing values last, whichever way it sorts', () => {
    expect(arrange(axis, { sort: 'track age' }).order).toEqual([2, 3, 5, 0, 4, 1]);
    expect(arrange(axis, { sort: 'track age', reversed: true }).order).toEqual([4, 0, 3, 5, 2, 1]);
  });

  it('sorts within the groups of a split, and shows the track that it sorts by', () => {
    const { order, starts, titles, strips } = arrange(
      { ...axis, splitBy: 'arm' },
      { sort: 'track age' },
    );
    expect({ order, starts, titles }).toEqual({
      order: [5, 4, 1, 3, 0, 2],
      starts: [0, 3, 5, 6],
      titles: ['a', 'b', 'no value'],
    });
    expect(strips.map(({ name }) => name)).toEqual(['arm', 'age']);
  });

  it('splits a measurement at its quartiles', () => {
    const numbers = Array.from({ length: 20 }, (_, i) => 20 - i);
    const { titles, starts } = arrange({
      labels: names('S', 20),
      tracks: [{ name: 'n', numbers }],
      splitBy: 'n',
    });
    expect(titles).toEqual(['1 to 5', '6 to 10', '11 to 15', '16 to 20']);
    expect(starts).toEqual([0, 5, 10, 15, 20]);
  });

  it('forgets a choice whose column has gone', () => {
    const { order, choice } = arrange(axis, { sort: 'track gone', split: 'gone' });
    expect([order, choice.sort, choice.split]).toEqual([[0, 1, 2, 3, 4, 5], 'given', null]);
  });

  it('offers every varied column of a sheet, with the question’s first and in its order', () => {
    const column = (name, labels, numeric) => ({
      name,
      labels,
      numbers: numeric ? labels.map(Number) : null,
    });
    const columns = [
      column('patient', names('P', 6)),
      column('site', Array(6).fill('same')),
      column('crp', ['1', '2', '3', '4', '9', '>70'], true),
      column('age', ['31', '42', '53', '64', '75', '86'], true),
      column('arm', ['control', 'control', 'control', 'treated', 'treated', 'treated']),
    ];
    const plan = { column: columns[4], groups: [{ label: 'treated' }, { label: 'control' }] };
    const made = sampleAxis({ names: names('S', 6), columns }, plan);
    expect(
      made.tracks.map(({ name, hidden, numbers }) => [name, !hidden, Boolean(numbers)]),
    ).toEqual([
      ['arm', true, false],
      ['age', true, true],
      ['patient', false, false],
      ['crp', false, false],
    ]);
    expect(arrange(made).titles).toEqual(['treated', 'control']);
  });
});

describe('trees', () => {
  // As hclust would cut it: {2}, {0 3 | 1 4} at k = 2; item 5 is outside.
  const tree = treeOf(6, [9, null, 2, [5, 0.999, [1, 0.5, 0, 3], [2, 0.3, 1, 4]]]);
  const axis = { labels: names('S', 6), tree };
  const groups = (arranged) =>
    arranged.titles.map((_, g) => arranged.order.slice(arranged.starts[g], arranged.starts[g + 1]));

  it('cuts into the clusters asked for, and keeps what is outside the tree in view', () => {
    expect(groups(arrange(axis))).toEqual([[2, 0, 3, 1, 4], [5]]);
    expect(groups(arrange(axis, { clusters: 2 }))).toEqual([[2], [0, 3, 1, 4], [5]]);
    expect(groups(arrange(axis, { clusters: 4 }))).toEqual([[2], [0, 3], [1], [4], [5]]);
    expect(arrange(axis, { clusters: 4 }).dendrogram.cutHeight).toBe(1.5);
  });

  it('does not choose between branches of equal height', () => {
    const tied = treeOf(4, [2, null, [1, null, 0, 1], [1, null, 2, 3]]);
    expect(groups(arrange({ labels: names('S', 4), tree: tied }, { clusters: 3 }))).toHaveLength(4);
  });

  it('prints support rounded down, and colours each node by its class', () => {
    const scene = sceneFor(modelOf(3, 6, () => 0, { columns: axis }));
    const printed = texts(scene).map(({ text }) => text);
    expect(printed.filter((text) => /^\d+$/.test(text)).sort()).toEqual(['30', '50', '99']);
    expect(printed).toContain('not in the tree');
    const lines = marksOf(scene).filter(({ kind, paths }) => kind === 'lines' && paths.length > 0);
    expect(lines.map(({ colour, paths }) => [colour, paths.length])).toEqual([
      [PRINT.muted, 3],
      ['#a3acb7', 3],
      ['#c77c00', 3],
      [PRINT.ink, 3],
    ]);
  });

  it('ends each leaf at the middle of its column, across the gaps of a cut', () => {
    const scene = sceneFor(
      modelOf(3, 6, () => 0, { columns: axis }),
      { choices: { columns: { clusters: 3 } } },
    );
    const { at, size } = scene.layout.columns.tree;
    const feet = marksOf(scene)
      .flatMap(({ paths = [] }) => paths)
      .filter((path) => path[3] === at + size)
      .map((path) => path[2]);
    const middles = scene.columns.slots
      .slice(0, 5)
      .map(({ from, to }) => scene.layout.cells.x + (from + to) / 2);
    expect(feet.sort((a, b) => a - b)).toEqual(middles);
  });

  it('selects the leaves of the node that is clicked, and names it as the tree does', () => {
    const calls = [];
    const columns = { ...axis, onNode: (...args) => calls.push(args) };
    const scene = sceneFor(modelOf(3, 6, () => 0, { columns }));
    const { x, y } = texts(scene).find(({ text }) => text === '30');
    choose(scene, targets.targetAt(scene, x, y), {}, (...args) => calls.push(args));
    expect(calls).toEqual([
      ['columns', [1, 4]],
      [1, [1, 4]],
    ]);
  });

  it('climbs from a column to ever larger clusters by keyboard', () => {
    const scene = sceneFor(modelOf(3, 6, () => 0, { columns: axis }));
    let target = null;
    const headings = Array.from({ length: 4 }, () => {
      ({ target } = actionOf(scene, { rows: 0, columns: 1 }, target, { key: 'C', shiftKey: true }));
      return targets.describe(scene, target).headings[0];
    });
    expect(headings).toEqual([2, 4, 5, 5].map((n) => `Cluster of ${n} samples`));
  });

  it('draws a chain of 20,000 leaves without running out of stack', () => {
    const items = 20_000;
    const nodes = Array.from({ length: items - 1 }, (_, i) => ({
      children: [i === 0 ? 0 : items + i - 1, i + 1],
      height: i + 1,
      support: 1,
      au: null,
    }));
    const chain = { items, nodes, order: [...Array(items).keys()], outside: [] };
    const scene = sceneFor(modelOf(items, 2, () => 0, { rows: { tree: chain } }));
    expect(marksOf(scene).some(({ paths }) => paths?.length > 100)).toBe(true);
  });
});

describe('pixels', () => {
  it('colours low, middle, high, out of range and missing values', () => {
    const scene = sceneFor(modelOf(1, 6, (_, j) => [-1, 0, 1, -Infinity, 7, NaN][j]));
    const { at } = picture(scene);
    expect(scene.columns.slots.map(({ from }) => at(from, 0))).toEqual([
      BLUE,
      WHITE,
      RED,
      BLUE,
      RED,
      GREY,
    ]);
  });

  it('keeps the colour for missing apart from every shade of every palette', () => {
    const channels = (pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255);
    for (const name of Object.keys(PALETTES)) {
      for (const dark of [false, true]) {
        const { pixels, missing } = shadesOf(name, dark);
        const apart = (pixel) =>
          Math.hypot(...channels(pixel).map((c, i) => c - channels(missing)[i]));
        expect(Math.min(...Array.from(pixels, apart)), name).toBeGreaterThan(30);
      }
    }
  });

  it('gives every cell in view a pixel, at any size, split, zoom and pixel ratio', () => {
    const random = seeded(1);
    for (let trial = 0; trial < 200; trial++) {
      const count = 1 + Math.floor(6000 * random() ** 2);
      const levels = 1 + Math.floor(300 * random() ** 4);
      const labels = Array.from({ length: count }, () => `L${Math.floor(levels * random() ** 6)}`);
      const model = modelOf(1, count, () => 0, {
        columns: { tracks: [{ name: 't', labels }], splitBy: 't' },
      });
      const view = {
        columns: trial % 2 ? ruler.WHOLE : { zoom: 1 + 30 * random() ** 3, from: random() },
      };
      const ratio = [1, 1, 3, 0.8][Math.floor(4 * random())];
      const { slots, range } = sceneFor(model, {
        width: 300 + Math.floor(900 * random()),
        view,
        ratio,
      }).columns;
      if (trial % 2) expect(range).toEqual([0, count]);
      expect(slots[0].begin).toBeLessThanOrEqual(range[0]);
      expect(slots.at(-1).end).toBeGreaterThanOrEqual(range[1]);
      // A bin that the edge of a zoomed view cuts may be left with less than a pixel.
      const inner = trial % 2 ? slots : slots.slice(1, -1);
      const lost = inner.filter((slot, i) => {
        const next = inner[i + 1] ?? { begin: slot.end, from: slot.to };
        return next.begin !== slot.end || Math.min(slot.to, next.from) <= slot.from;
      });
      expect(lost, `trial ${trial}`).toEqual([]);
    }
  });

  it.each([0, 1, 1234, 2999])(
    'shows a lone column, number %i of 3,000, and says that cells are merged',
    (lone) => {
      const model = modelOf(4, 3000, (_, j) => Number(j === lone));
      expect(picture(sceneFor(model)).all().size).toBe(2);
      expect(picture(sceneFor(model, { colouring: { merge: 'extreme' } })).all()).toEqual(
        new Set([WHITE, RED]),
      );
      expect(describeMerging(sceneFor(model))).toBe(
        'Each pixel shows the average of about 4 samples.',
      );
    },
  );

  it('never loses a lone call among 20,000 rows', () => {
    const scale = { kind: 'ternary', labels: ['down', 'no call', 'up'] };
    const model = modelOf(20_000, 3, (i, j) => (i === 777 && j === 1 ? -1 : 0), { scale });
    expect(picture(sceneFor(model)).all()).toEqual(new Set([WHITE, BLUE]));
  });

  it('shows the plain average of the cells under a pixel, in the order shown', () => {
    const random = seeded(2);
    const order = [...Array(2000).keys()].reverse();
    const model = modelOf(2000, 1500, (i, j) => Math.sin(i / 90 + j / 70) + random() - 0.5, {
      rows: { order },
    });
    const scene = sceneFor(model);
    const { at } = picture(scene);
    const { pixels } = shadesOf('blue-red', false);
    for (let trial = 0; trial < 100; trial++) {
      const [row, column] = [scene.rows, scene.columns].map(
        ({ slots }) => slots[Math.floor(random() * slots.length)],
      );
      const under = order
        .slice(row.begin, row.end)
        .flatMap((i) => [...model.values[i].slice(column.begin, column.end)]);
      const mean = Math.max(-1, Math.min(1, under.reduce((a, b) => a + b) / under.length));
      expect(at(column.from, row.from)).toBe(hexOf(pixels[Math.round(127 * (mean + 1))]));
    }
  });

  it('keeps a rare level of a track in view where items share pixels', () => {
    const labels = Array.from({ length: 5000 }, (_, j) => (j === 2345 ? 'rare' : 'usual'));
    const colours = new Map([['rare', '#123456']]);
    const scene = sceneFor(
      modelOf(1, 5000, () => 0, { columns: { tracks: [{ name: 't', labels, colours }] } }),
    );
    const [box] = marksOf(scene).find(({ colour }) => colour === '#123456').boxes;
    expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(1);
  });
});

describe('pan and zoom', () => {
  const extent = { starts: [0, 400, 1000], length: 500, gap: 4, mostZoom: 50 };

  it('keeps what is under the pointer in place, and stops at the ends', () => {
    let span = ruler.WHOLE;
    for (let step = 0; step < 12; step++) {
      span = ruler.zoomAt(extent, span, 1.5, 350);
      expect(
        Math.abs(ruler.positionAt(ruler.rulerOf(extent, span), 350) - 698),
      ).toBeLessThanOrEqual(2);
    }
    expect(span.zoom).toBe(50);
    expect(ruler.inView(ruler.rulerOf(extent, ruler.pan(extent, span, 1e9)))[1]).toBe(1000);
    expect(ruler.inView(ruler.rulerOf(extent, ruler.pan(extent, span, -1e9)))[0]).toBe(0);
  });

  it('finds the cell under a point after sorting, splitting and zooming', () => {
    const labels = Array.from({ length: 300 }, (_, j) => 'abc'[j % 3]);
    const columns = { tracks: [{ name: 't', labels }], splitBy: 't' };
    const model = modelOf(500, 300, (i, j) => 1000 * (i + 1) + j + 1, { columns });
    const view = { rows: { zoom: 9, from: 0.4 }, columns: { zoom: 3, from: 0.25 } };
    const scene = sceneFor(model, { view, choices: { rows: { reversed: true } } });
    const drawn = texts(scene);
    const [row, column] = ['G281', 'S32'].map((name) => drawn.find(({ text }) => text === name));
    expect(targets.describe(scene, targets.targetAt(scene, column.x, row.y))).toEqual({
      headings: ['G281', 'S32'],
      facts: [
        ['Value', '281032'],
        ['t', 'b'],
      ],
    });
  });
});

describe('layout', () => {
  it('keeps a small matrix small, with its names upright', () => {
    const { layout } = sceneFor(
      modelOf(5, 3, () => 0),
      { width: 1200 },
    );
    expect([
      layout.cells.width,
      layout.cells.height,
      layout.columns.labels.turned,
      layout.overview,
    ]).toEqual([144, 120, false, null]);
  });

  it('keeps all text inside the figure, and the figure inside its room', () => {
    const random = seeded(3);
    for (let trial = 0; trial < 60; trial++) {
      const axis = (count) => {
        const labels = Array.from(
          { length: count },
          (_, i) => `${'Wide name '.repeat(9 * random())}${i}`,
        );
        const tracks = [
          { name: 'A track with a long name', labels: labels.map((_, i) => `Level ${i % 3}`) },
        ];
        return {
          labels,
          tracks,
          splitBy: tracks[0].name,
          tree: random() < 0.5 ? randomTree(count, random) : null,
        };
      };
      const [rows, columns] = [0, 0].map(() => 1 + Math.floor(400 * random() ** 4));
      const side = { title: 'Change', text: () => 'higher in a group with a long name' };
      const model = modelOf(rows, columns, () => 0, {
        rows: { ...axis(rows), side },
        columns: axis(columns),
      });
      const width = 480 + Math.floor(800 * random());
      const scene = sceneFor(model, { width });
      expect(scene.layout.width).toBeLessThanOrEqual(width);
      const outside = texts(scene).filter(({ text, x, y, size, anchor, turned }) => {
        const length = textWidth(text, size);
        const before = { middle: length / 2, end: length }[anchor] ?? 0;
        const [from, most] = turned
          ? [y + before - length, scene.layout.height]
          : [x - before, scene.layout.width];
        return from < -0.5 || from + length > most + 0.5;
      });
      expect(outside, `trial ${trial}`).toEqual([]);
    }
  });

  it('names what is found or selected among 20,000 rows, with no name over another', () => {
    const scene = sceneFor(
      modelOf(20_000, 2, () => 0),
      { found: { rows: [5000, 5001] }, selected: { rows: [12_345] } },
    );
    const labels = labelsOf(scene.rows, true).sort((a, b) => a.along - b.along);
    expect(
      labels.filter(({ role }) => role !== 'landmark').map(({ position }) => position),
    ).toEqual([5000, 12_345]);
    expect(
      Math.min(...labels.slice(1).map(({ along }, i) => along - labels[i].along)),
    ).toBeGreaterThanOrEqual(11);
  });
});

describe('search and selection', () => {
  const labels = ['IFIT1B', 'IFIT1', 'Interferon alpha response', 'MX1', 'a (b'];
  const search = (query) => find(labels, [0, 1, 2, 3, 4], query);

  it('finds words in any order, exact names first, and pasted lists', () => {
    expect(
      ['ifit1', 'response interferon', 'MX1, ifit1', 'MX1 IFIT1', '(b', ' '].map(search),
    ).toEqual([[1, 0], [2], [1, 3], [1, 3], [4], []]);
  });

  it('replaces, adds to, takes from and extends the selection', () => {
    const scene = sceneFor(
      modelOf(6, 2, () => 0, { rows: { order: [5, 4, 3, 2, 1, 0] } }),
      { selected: { rows: [1] } },
    );
    const after = (index, modifiers) => {
      let result;
      choose(
        scene,
        { kind: 'item', direction: 'rows', index },
        modifiers,
        (_, items) => (result = items),
      );
      return result;
    };
    expect([
      after(3, {}),
      after(3, { toggle: true }),
      after(1, { toggle: true }),
      after(3, { extend: true }),
    ]).toEqual([[2], [4, 2], [], [4, 3, 2]]);
  });
});
