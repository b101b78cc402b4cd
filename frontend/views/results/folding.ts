// The lines of a table whose rows can be folded into themes.

export interface Line<Row> {
  row: Row;
  /** The theme that it heads or lies under, if the table is folded. */
  theme?: number;
  /** How many rows lie under it; undefined for one of those. */
  under?: number;
}

/**
 * Each theme once, where its head comes in `rows`, followed by its other rows if it is `open`. The
 * head is the leader or, where a search has left that out, the first of the rest.
 */
export function fold<Row extends { set: number }>(
  rows: readonly Row[],
  themeOf: (row: Row) => number,
  open: ReadonlySet<number>,
): Line<Row>[] {
  const themes = new Map<number, Row[]>();
  for (const row of rows) {
    const members = themes.get(themeOf(row)) ?? [];
    themes.set(themeOf(row), members);
    if (row.set === themeOf(row)) members.unshift(row);
    else members.push(row);
  }
  return rows.flatMap((row) => {
    const theme = themeOf(row);
    const members = themes.get(theme) ?? [];
    if (members[0] !== row) return [];
    const shown = open.has(theme) ? members.slice(1) : [];
    return [
      { row, theme, under: members.length - 1 },
      ...shown.map((member) => ({ row: member, theme })),
    ];
  });
}
