// From files to ranked pathways, through the built page and the command.
import { timeCommand, timePage } from '../journey.js';
import { formatSeconds } from '../rows.js';

export async function run({ workload, browser, site }) {
  const { ranked, longestTask, cancel } = await timePage(browser, site.url, workload);
  return [
    {
      Workload: workload.name,
      'Files to ranked pathways': formatSeconds(ranked),
      'Longest task': longestTask ? formatSeconds(longestTask) : 'under 0.05 s',
      Cancel: formatSeconds(cancel),
      'Command line': formatSeconds(timeCommand(workload)),
    },
  ];
}
