import { crc32, inflateSync } from 'node:zlib';
import { Parser } from 'saxen';
import { expect, it } from 'vitest';
import { heatmapSvg } from '../../frontend/figures/heatmap/svg.ts';
import { modelOf, names, treeOf } from '../support/heatmaps.js';

/** Every element, with its attributes, its text and its parent's fill. It throws on bad XML. */
function parse(svg) {
  const [elements, open] = [[], []];
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => {
    const parent = open.at(-1);
    const element = {
      name,
      fill: parent?.fill,
      cell: parent?.cell || parent?.class === 'cells',
      ...attributes(),
    };
    elements.push(element);
    open.push(element);
  });
  parser.on('closeTag', () => open.pop());
  parser.on('text', (text, decode) => (open.at(-1).text = decode(text)));
  parser.parse(svg);
  return elements;
}

const wordsOf = (elements) =>
  elements.filter(({ name }) => name === 'text').map(({ text }) => text);

function decodePng(href) {
  const file = Buffer.from(href.split(',')[1], 'base64');
  const chunks = {};
  for (let at = 8; at < file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    expect(file.readUInt32BE(end)).toBe(crc32(file.subarray(at + 4, end)));
    chunks[file.toString('latin1', at + 4, at + 8)] = file.subarray(at + 8, end);
    at = end + 4;
  }
  const [width, height] = [chunks.IHDR.readUInt32BE(0), chunks.IHDR.readUInt32BE(4)];
  const lines = inflateSync(chunks.IDAT);
  expect(lines.length).toBe(height * (1 + 3 * width));
  const at = (x, y) => lines.subarray(y * (1 + 3 * width) + 1 + 3 * x).toString('hex', 0, 3);
  return { width, height, at };
}

it('draws each cell as a rectangle of its colour, in the tree’s order, with every legend', async () => {
  const model = modelOf(
    2,
    3,
    (i, j) =>
      [
        [1, 0, -1],
        [NaN, 1, 0],
      ][i][j],
    {
      unit: 'Call',
      missing: 'not tested',
      scale: { kind: 'ternary', labels: ['down', 'no call', 'up'] },
      columns: {
        tree: treeOf(3, [2, null, 2, [1, 0.87, 0, 1]]),
        tracks: [
          { name: 'Study', labels: ['GSE1', 'GSE2', null] },
          { name: 'Age', numbers: [20, 35, 61] },
        ],
      },
    },
  );
  const svg = await heatmapSvg(model);
  const elements = parse(svg);
  const cells = elements.filter(({ name, cell }) => name === 'rect' && cell);
  expect(cells.sort((a, b) => a.y - b.y || a.x - b.x).map(({ fill }) => fill)).toEqual([
    '#2166ac',
    '#b2182b',
    '#f7f7f7',
    '#f7f7f7',
    '#a3a5a5',
    '#b2182b',
  ]);
  expect(wordsOf(elements)).toEqual(
    expect.arrayContaining(
      'G1|S3|87|Call|down|no call|up|not tested|Support, %|80–94|Study|GSE2|no value|Age|20|61'.split(
        '|',
      ),
    ),
  );
  expect(svg).not.toMatch(/var\(|currentColor|style|<image/);
});

it('keeps names that look like markup as whole text', async () => {
  const odd = [
    '<img onerror=x>',
    '</text><script>a</script>',
    '=1+1',
    `a:(b) & "c" 'd' ]]>`,
    `NF-κB ${'long '.repeat(30)}end`,
  ];
  const model = modelOf(5, 5, () => 0, {
    name: odd[0],
    unit: odd[1],
    rows: { labels: odd, side: { title: odd[0], text: (i) => odd[i] } },
    columns: {
      labels: odd,
      tracks: [{ name: odd[3], labels: odd, colours: new Map([[odd[0], '"><a>']]) }],
    },
  });
  const elements = parse(await heatmapSvg(model));
  expect(new Set(elements.map(({ name }) => name))).toEqual(
    new Set(['svg', 'title', 'rect', 'g', 'text']),
  );
  // As a row, beside it, as a column and in the legend.
  for (const name of odd)
    expect(wordsOf(elements).filter((text) => text === name).length).toBeGreaterThanOrEqual(4);
});

it('leaves out characters that XML cannot hold', async () => {
  const svg = await heatmapSvg(modelOf(1, 1, () => 0, { rows: { labels: ['a\0b\ud800c😀'] } }));
  expect(wordsOf(parse(svg))).toContain('a b c😀');
});

it('embeds a huge matrix as an image in which a lone row survives, and says what was merged', async () => {
  const model = modelOf(20_000, 200, (i, j) => (i === 10_000 ? 50 : j < 100 ? -1 : 0));
  const elements = parse(await heatmapSvg(model, { found: { rows: [10_000], columns: [] } }));
  const image = elements.find(({ name }) => name === 'image');
  const { width, height, at } = decodePng(image['xlink:href']);
  expect([width, height]).toEqual([3 * image.width, 3 * image.height]);
  expect([at(0, 0), at(width - 1, height - 1)]).toEqual(['2166ac', 'f7f7f7']);
  const red = [...Array(height).keys()].filter((y) => at(width - 1, y) === 'b2182b');
  expect(Math.abs(red[0] - height / 2)).toBeLessThanOrEqual(2);
  expect(wordsOf(elements)).toEqual(
    expect.arrayContaining([
      'G10001',
      '20,000 genes by 200 samples. Each pixel shows the average of about 12 genes.',
    ]),
  );
});

it('follows the user’s order, palette and range', async () => {
  const elements = parse(
    await heatmapSvg(
      modelOf(3, 1, (i) => 5 * i),
      {
        choices: { rows: { reversed: true }, columns: {} },
        colouring: { palette: 'viridis', low: 0, high: 10, ternary: false, merge: 'mean' },
      },
    ),
  );
  const down = (test) => elements.filter(test).sort((a, b) => a.y - b.y);
  expect(down(({ text }) => /^G\d/.test(text)).map(({ text }) => text)).toEqual(['G3', 'G2', 'G1']);
  expect(down(({ name, cell }) => name === 'rect' && cell).map(({ fill }) => fill)).toEqual([
    '#fde725',
    '#21918c',
    '#440154',
  ]);
});

it('saves only the part in view when asked, and says which part it is', async () => {
  const view = { rows: { zoom: 50, from: 0.5 }, columns: { zoom: 1, from: 0 } };
  const words = wordsOf(
    parse(
      await heatmapSvg(
        modelOf(1000, 4, () => 0),
        { part: { view, width: 160, height: 300 } },
      ),
    ),
  );
  expect(words.filter((text) => /^G\d/.test(text))).toEqual(names('G', 520).slice(500));
  expect(words).toContain('501–520 of 1,000 genes by 4 samples.');
});
