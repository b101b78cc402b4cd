// Times our scoring, testing and reading in Chromium, then the peers on the very same numbers.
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

/** Unless `alone`, it leaves the peers' inputs in the workload's folder. */
export async function timeOurs(browser, url, { folder, files, questions }, alone) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.setInputFiles('input', files);
  const { seconds, task } = await page.evaluate((options) => window.measure(options), {
    questions,
    repeats: 5,
  });
  writeFileSync(join(folder, 'task.json'), JSON.stringify(task));
  for (const name of alone ? [] : ['genes', 'scores']) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.evaluate((which) => window.save(which), name),
    ]);
    await download.saveAs(join(folder, `${name}.f64`));
  }
  await page.close();
  return { seconds, sets: task.sets.length };
}

function runPeer(program, script, folder, env) {
  return JSON.parse(execFileSync(program, [here(script), folder], { env, encoding: 'utf8' }));
}

export function timeNumpy({ folder }) {
  // These would hold a current OpenBLAS to an older, slower kernel.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  return runPeer(process.env.PEER_PYTHON, 'peers.py', folder, env);
}

export function timeR({ folder }) {
  // GSVA already uses both cores through two processes.
  return runPeer('Rscript', 'peers.R', folder, { ...process.env, OPENBLAS_NUM_THREADS: '1' });
}
