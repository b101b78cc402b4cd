// Fisher signatures from a matrix of ratios, beside a sparse product and R's phyper.
import { against, formatSeconds } from '../rows.js';
import { runR, writeTask } from '../stage.js';

export async function run({ workload, alone, inBrowser }) {
  const { seconds, task } = await inBrowser({ repeats: 5, alone });
  writeTask(workload, task);
  const peer = alone ? null : runR('signatures.R', workload);
  return [
    ...(peer
      ? [against('Fisher signatures', workload, seconds.fisher, peer.name, peer, 1e-9)]
      : []),
    {
      Workload: workload.name,
      'Fisher signatures': formatSeconds(seconds.fisher),
      Fingerprints: formatSeconds(seconds.fingerprints),
      'A new cut-off': formatSeconds(seconds.cutoff),
    },
  ];
}
