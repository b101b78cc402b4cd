// Draws a scene on a canvas no larger than what is in view.
import { binsOf, slotsOf } from './bins.ts';
import { linesOr, rasterise, type Cells, type Picture } from './cells.ts';
import { runsOf } from './label-marks.ts';
import type { Box, Mark } from './marks.ts';
import { both } from './model.ts';
import { rulerOf, WHOLE } from './ruler.ts';
import { marksOf } from './scene-marks.ts';
import { isZoomed, type Scene } from './scene.ts';
import { BASELINE } from './svg-marks.ts';
import { FONT_SIZE } from './text.ts';

/** For colouring cells that have come into view. What is left waits for the next frame. */
const BUDGET_MS = 3;

/** On whole pixels, so that neighbours meet without a seam. */
function onDevice(box: Box, ratio = devicePixelRatio): Box {
  const x = Math.round(box.x * ratio);
  const y = Math.round(box.y * ratio);
  const width = box.width && Math.max(1, Math.round((box.x + box.width) * ratio) - x);
  const height = box.height && Math.max(1, Math.round((box.y + box.height) * ratio) - y);
  return { x, y, width, height };
}

function paintMarks(context: CanvasRenderingContext2D, marks: Mark[]): void {
  const ratio = devicePixelRatio;
  let font = '';
  for (const mark of marks) {
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.globalAlpha = (mark.kind === 'boxes' && mark.opacity) || 1;
    if (mark.kind === 'lines') {
      context.strokeStyle = mark.colour;
      context.lineWidth = mark.width;
      context.lineCap = mark.dashed ? 'butt' : 'square';
      context.setLineDash(mark.dashed ? [4, 3] : []);
      // Through the middle of a pixel, a thin line is sharp.
      const sharp = (value = 0) => (Math.floor(value * ratio) + 0.5) / ratio;
      context.beginPath();
      for (const path of mark.paths) {
        context.moveTo(sharp(path[0]), sharp(path[1]));
        for (let i = 2; i < path.length; i += 2) context.lineTo(sharp(path[i]), sharp(path[i + 1]));
      }
      context.stroke();
      continue;
    }
    context.fillStyle = mark.colour;
    if (mark.kind === 'boxes') {
      context.resetTransform();
      for (const box of mark.boxes) {
        const { x, y, width, height } = onDevice(box, ratio);
        context.fillRect(x, y, width, height);
      }
      continue;
    }
    const { size = FONT_SIZE, bold, turned, anchor } = mark;
    const wanted = `${bold ? 600 : 400} ${size}px Inter, system-ui, sans-serif`;
    if (font !== wanted) context.font = font = wanted;
    context.textAlign = anchor === 'middle' ? 'center' : (anchor ?? 'start');
    context.translate(mark.x, mark.y);
    if (turned) context.rotate(-Math.PI / 2);
    context.fillText(mark.text, 0, BASELINE * size);
  }
}

/** Dims all of the overview but the part in view, and marks the rows that are found or selected. */
function overviewMarks({ rows, columns, theme }: Scene, box: Box): Mark[] {
  const part = ({ ruler }: Scene['rows'], start: number, size: number) => {
    const all = ruler.cell * ruler.count + ruler.gap * (ruler.starts.length - 2);
    const shown = Math.max(4, (size * ruler.length) / all);
    const from = start + Math.min(size - shown, (size * ruler.offset) / all);
    return [from, from + shown] as const;
  };
  const [left, right] = part(columns, box.x, box.width);
  const [top, bottom] = part(rows, box.y, box.height);
  const outside = [
    { ...box, height: top - box.y },
    { ...box, y: bottom, height: box.y + box.height - bottom },
    { x: box.x, y: top, width: left - box.x, height: bottom - top },
    { x: right, y: top, width: box.x + box.width - right, height: bottom - top },
  ];
  const ticks = (positions: Int32Array) =>
    runsOf(
      rulerOf(rows.margin, WHOLE),
      box.height === rows.ruler.length ? positions : new Int32Array(),
    ).map(([from, to]) => ({ x: box.x - 4, y: box.y + from, width: 3, height: to - from }));
  const frame = [left, top, right, top, right, bottom, left, bottom, left, top];
  return [
    { kind: 'boxes', colour: theme.paper, opacity: 0.4, boxes: outside },
    { kind: 'boxes', colour: theme.ink, boxes: ticks(rows.found) },
    { kind: 'boxes', colour: theme.accent, boxes: ticks(rows.selected) },
    { kind: 'lines', colour: theme.ink, width: 1.5, paths: [frame] },
  ];
}

/** A canvas off the page, which holds pixels until they are drawn at another scale. */
class Bitmap {
  readonly canvas = document.createElement('canvas');
  #image = new ImageData(1, 1);

  fill(width: number, height: number, write: (picture: Picture) => void): void {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    write({ pixels: new Uint32Array(this.#image.data.buffer), width });
    this.canvas.getContext('2d')?.putImageData(this.#image, 0, 0);
  }
}

export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #inView = new Bitmap();
  /** The whole matrix, a pixel to a bin, and what it was made from. */
  readonly #thumbnail = new Bitmap();
  #thumbnailOf: unknown;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Says whether the picture is complete. If it is not, draw it again in the next frame. */
  paint(scene: Scene, cells: Cells): boolean {
    const complete = this.#colour(scene, cells);
    const { layout } = scene;
    const canvas = this.#canvas;
    const { width, height } = onDevice({ ...layout, x: 0, y: 0 });
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d');
    if (!context) return true;
    const draw = (bitmap: Bitmap, box: Box, smooth: boolean) => {
      const place = onDevice(box);
      context.imageSmoothingEnabled = smooth;
      context.drawImage(bitmap.canvas, place.x, place.y, place.width, place.height);
    };
    context.reset();
    draw(this.#inView, layout.cells, false);
    const marks = marksOf(scene);
    if (layout.overview && isZoomed(scene)) {
      context.imageSmoothingQuality = 'medium';
      const { width: across, height: down } = this.#thumbnail.canvas;
      draw(
        this.#thumbnail,
        layout.overview,
        across > layout.overview.width || down > layout.overview.height,
      );
      marks.push(...overviewMarks(scene, layout.overview));
    }
    paintMarks(context, marks);
    return complete;
  }

  /** What is in view comes first, and then the whole, for the overview and to stand in. */
  #colour({ layout, rows, columns, ratio }: Scene, cells: Cells): boolean {
    const deadline = performance.now() + BUDGET_MS;
    const inTime = () => performance.now() < deadline;
    const grid = { rows: rows.bins, columns: columns.bins };
    const rulers = both((direction) => rulerOf(layout[direction], WHOLE));
    const whole = both((direction) => binsOf(rulers[direction], ratio));
    const complete =
      cells.colour(grid, rows.slots, inTime) &&
      cells.colour(whole, slotsOf(rulers.rows, whole.rows), inTime);

    const lineOf = linesOr(cells, grid, whole, columns.slots);
    const size = both((direction) => Math.max(1, Math.round(layout[direction].length * ratio)));
    this.#inView.fill(size.columns, size.rows, (picture) => {
      rasterise(picture, { rows: rows.slots, columns: columns.slots }, lineOf);
    });
    const lines = cells.known(whole);
    if (complete && this.#thumbnailOf !== lines) {
      this.#thumbnailOf = lines;
      this.#thumbnail.fill(whole.columns.edges.length - 1, lines.length, ({ pixels, width }) => {
        lines.forEach((line, y) => pixels.set(line ?? [], y * width));
      });
    }
    cells.trim();
    return complete;
  }
}
