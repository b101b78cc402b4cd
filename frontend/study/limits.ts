/** Input past these is refused before memory is spent on it. docs/inputs.md states them. */
export const LIMITS = {
  cells: 250_000_000,
  lineBytes: 16 * 2 ** 20,
  unpackedBytes: 4 * 2 ** 30,
  /** For sample sheets, gene sets and annotations, which are held as text. */
  tableBytes: 256 * 2 ** 20,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20).toLocaleString('en-US')} MB`;
}
