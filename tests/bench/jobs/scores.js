// ssGSEA and GSVA, beside the closed form in SciPy, GSVA, decoupler, GSEApy and gsva-rust.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { against, formatSeconds } from '../rows.js';
import { runPython, runR, writeTask } from '../stage.js';

const JOBS = {
  zscore: { title: 'Combined z', method: 'zscore' },
  singscore: { title: 'singscore', method: 'singscore' },
  ssgsea: { title: 'ssGSEA', method: 'ssgsea' },
  gsva: { title: 'GSVA', method: 'gsva', kernel: 'gaussian' },
  plain: { title: 'GSVA, no kernel', method: 'gsva', kernel: 'none' },
};

/** The packages walk past every gene for every set, and would take many minutes on more. */
const MOST_SAMPLES_FOR_PACKAGES = 100;

/** Built from crates.io for this processor, if Cargo is installed. */
function runRust({ folder }, { samples, sets }) {
  if (spawnSync('cargo', ['--version']).error) {
    console.error('Cargo is not installed, so gsva-rust is not timed.');
    return [];
  }
  const crate = join(folder, '../gsva-rust');
  const source = fileURLToPath(new URL('gsva-rust', import.meta.url));
  cpSync(source, crate, { recursive: true, preserveTimestamps: true });
  const lines = sets.map((rows, set) => `${[set, 'na', ...rows].join('\t')}\n`);
  writeFileSync(join(folder, 'rows.gmt'), lines.join(''));
  const env = { ...process.env, RUSTFLAGS: '-C target-cpu=native', RAYON_NUM_THREADS: '2' };
  return ['ssgsea', 'gsva'].map((job) => {
    const args = ['run', '--release', '--quiet', folder, job, String(samples)];
    const report = execFileSync('cargo', args, { cwd: crate, env, encoding: 'utf8' });
    return { job, peer: 'gsva-rust 0.1.0', ...JSON.parse(report) };
  });
}

export async function run({ workload, alone, inBrowser }) {
  // Biobank's kernel takes minutes a run.
  const jobs = Object.entries(JOBS).filter(
    ([job]) => job !== 'gsva' || workload.name !== 'biobank',
  );
  const { seconds, task } = await inBrowser({ jobs: Object.fromEntries(jobs), repeats: 5, alone });
  const packages = task.samples <= MOST_SAMPLES_FOR_PACKAGES;
  writeTask(workload, { ...task, packages });
  const peers = alone ? [] : runPython('scores.py', workload);
  if (!alone && packages) peers.push(...runRust(workload, task), ...runR('scores.R', workload));

  const times = Object.entries(JOBS).map(([job, { title }]) => [
    title,
    formatSeconds(seconds[job]),
  ]);
  return [
    ...peers.map(({ job, peer, tolerance = 1e-8, ...theirs }) =>
      against(JOBS[job].title, workload, seconds[job], peer, theirs, tolerance),
    ),
    { Workload: workload.name, ...Object.fromEntries(times) },
  ];
}
