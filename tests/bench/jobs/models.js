// Reference models, metagenes, metapathways and themes. No other tool does these, so there is no peer.
import { formatSeconds } from '../rows.js';

export async function run({ workload, inBrowser }) {
  const seconds = await inBrowser({ repeats: 3 });
  const steps = Object.entries(seconds).map(([title, time]) => [title, formatSeconds(time)]);
  return [{ Workload: workload.name, ...Object.fromEntries(steps) }];
}
