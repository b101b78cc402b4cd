// Where the jobs run: ours in Chromium, then the peers on the very same numbers.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function serveHarness() {
  const config = {
    configFile: false,
    logLevel: 'error',
    root: here('.'),
    publicDir: here('../../frontend/public'),
    build: { outDir: here('../../build/bench/harness'), emptyOutDir: true },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  const server = await preview(config);
  return { url: server.resolvedUrls.local[0], stop: () => server.close() };
}

/** Hallmark, Reactome and WikiPathways sets of 10 to 500 genes, as a GMT file's text. */
export async function pathwaySets(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  const text = await page.evaluate(() => window.pathwaySets());
  await page.close();
  return text;
}

/** Runs `measure` of jobs/JOB.page.js on the workload's files, and saves what it shares. */
export async function measureInBrowser(browser, url, job, { folder, files }, options) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
  await page.goto(url);
  await page.setInputFiles('input', files);
  const { result, names } = await page.evaluate((args) => window.measure(args), [job, options]);
  for (const name of names) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.evaluate((which) => window.save(which), name),
    ]);
    await download.saveAs(join(folder, name));
  }
  await page.close();
  return result;
}

/** Leaves task.json in the workload's folder, for the peers. */
export function writeTask({ folder }, task) {
  writeFileSync(join(folder, 'task.json'), JSON.stringify(task));
}

/** A peer's script in jobs/ takes the workload's folder, and prints JSON. */
function runPeer(program, script, { folder }, env) {
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' };
  return JSON.parse(execFileSync(program, [here(`jobs/${script}`), folder], options));
}

export function runPython(script, workload) {
  // These would hold a current OpenBLAS to an older, slower kernel.
  const env = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  return runPeer(process.env.PEER_PYTHON, script, workload, env);
}

export function runR(script, workload) {
  // The R peers use both cores through two processes.
  return runPeer('Rscript', script, workload, { OPENBLAS_NUM_THREADS: '1' });
}
