// A job gives rows as objects. Those with the same keys are printed as one table.

export function formatSeconds(seconds) {
  return seconds === undefined ? '' : `${seconds.toPrecision(seconds < 1 ? 2 : 3)} s`;
}

/** Throws if a `tolerance` is given and the peer's answer differs from ours by more. */
export function against(job, workload, ours, peer, { seconds, difference }, tolerance) {
  if (tolerance !== undefined && !(difference <= tolerance))
    throw new Error(`${peer} differs by ${difference} in ${job}, ${workload.name}.`);
  const ratio = seconds / ours;
  return {
    Job: job,
    Workload: workload.name,
    Ours: formatSeconds(ours),
    Peer: peer,
    Theirs: formatSeconds(seconds),
    Ratio: `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`,
  };
}

export function printTables(rows) {
  const headOf = (row) => Object.keys(row).join(' | ');
  for (const head of new Set(rows.map(headOf))) {
    const body = rows
      .filter((row) => headOf(row) === head)
      .map((row) => Object.values(row).join(' | '));
    console.log(
      `\n${[head, head.replace(/[^|]+/g, ' --- ').trim(), ...body].map((line) => `| ${line} |`).join('\n')}`,
    );
  }
}
