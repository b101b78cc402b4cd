// A library of 100,000 signatures on 2,000 pathways, which the page makes up. It has no peer.
import { formatSeconds } from '../rows.js';

export const workloads = ['study'];

export async function run({ inBrowser }) {
  const { size, megabytes, seconds } = await inBrowser({ signatures: 100_000, pathways: 2000 });
  const times = Object.entries(seconds).map(([step, time]) => [step, formatSeconds(time)]);
  return [{ Library: size, File: `${megabytes} MB`, ...Object.fromEntries(times) }];
}
