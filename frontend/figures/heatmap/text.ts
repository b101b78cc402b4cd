// Text is measured from a table, so that a layout needs no DOM and is the same in every browser.

/** Inter's widths from space to tilde, in hundredths of the size. Arial is a little narrower. */
const WIDTHS = [
  28, 29, 47, 63, 64, 98, 64, 30, 36, 36, 50, 66, 29, 46, 29, 36, 63, 41, 61, 62, 65, 59, 62, 57,
  62, 62, 29, 30, 66, 66, 66, 51, 97, 69, 65, 73, 72, 60, 59, 75, 74, 27, 57, 67, 57, 90, 75, 76,
  64, 76, 64, 64, 65, 74, 69, 99, 68, 68, 63, 36, 36, 36, 47, 46, 32, 56, 61, 57, 61, 58, 37, 61,
  59, 24, 24, 55, 24, 88, 59, 60, 61, 61, 38, 53, 33, 59, 56, 82, 55, 56, 55, 43, 33, 43, 66,
];
const FIRST_WIDE = 0x2e80;

export const FONT_SIZE = 11;
/** The least distance between two labels. */
export const LINE = 12;
/** Bold text is this much wider. */
export const BOLD = 1.06;

export function textWidth(text: string, size = FONT_SIZE): number {
  let sum = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    sum += WIDTHS[code - 32] ?? (code < FIRST_WIDE ? 68 : 100);
  }
  return (sum * size) / 100;
}

export function widest(texts: readonly string[], size = FONT_SIZE): number {
  return texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0);
}

/** The text, or as much as fits. `keepEnd` is for names, which often differ only there. */
export function shorten(text: string, width: number, size = FONT_SIZE, keepEnd = false): string {
  const full = textWidth(text, size);
  if (full <= width + 0.01) return text;
  const letters = Array.from(text);
  for (let kept = Math.floor((letters.length * width) / full); kept >= 2; kept--) {
    const tail = keepEnd && kept >= 9 ? Math.floor(kept / 3) : 0;
    const parts = [...letters.slice(0, kept - tail), '…', ...letters.slice(letters.length - tail)];
    const short = parts.join('');
    if (textWidth(short, size) <= width) return short;
  }
  return '';
}

/** A number in so many significant digits, with a true minus sign. */
export function formatValue(value: number, digits = 4): string {
  const rounded = Number(value.toPrecision(Number.isInteger(value) ? 15 : digits));
  const tiny = rounded !== 0 && Math.abs(rounded) < 1e-4;
  return (tiny ? rounded.toExponential() : String(rounded)).replace(/^-/, '−');
}
