// What a heatmap is drawn from. The canvas and the SVG are two ways to show the same marks.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface TextMark {
  kind: 'text';
  text: string;
  /** Where the anchor is; the text is centred across its line on this point. */
  x: number;
  y: number;
  colour: string;
  anchor?: 'middle' | 'end';
  size?: number;
  bold?: boolean;
  /** Reads upwards. */
  turned?: boolean;
}

export type Mark =
  | TextMark
  | { kind: 'boxes'; colour: string; boxes: Box[]; opacity?: number }
  /** Each path is x, y, x, y… */
  | { kind: 'lines'; colour: string; width: number; paths: number[][]; dashed?: boolean };

/** The colours of all that is not data. */
export interface Theme {
  dark: boolean;
  ink: string;
  muted: string;
  paper: string;
  line: string;
  accent: string;
  up: string;
  down: string;
}

/** For exported figures, whatever the page's theme. */
export const PRINT: Theme = {
  dark: false,
  ink: '#18222d',
  muted: '#5a6775',
  paper: '#ffffff',
  line: '#c3ccd6',
  accent: '#0f6672',
  up: '#b2182b',
  down: '#2166ac',
};

export function holds(box: Box, x: number, y: number): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Gathers shapes by colour: one fill for each is much quicker to draw, and smaller to store. */
export class ByColour<Shape> extends Map<string, Shape[]> {
  add(colour: string, shape: Shape): void {
    const shapes = this.get(colour);
    if (shapes) shapes.push(shape);
    else this.set(colour, [shape]);
  }
}

export function boxMarks(gathered: ByColour<Box>): Mark[] {
  return Array.from(gathered, ([colour, boxes]) => ({ kind: 'boxes', colour, boxes }));
}
