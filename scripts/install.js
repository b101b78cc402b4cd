// Installs what the tasks need into ignored folders, once for each version of its specification.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, findProgram, root, run, tool } from './shell.js';

/**
 * @param {string} folder
 * @param {string} specification
 * @param {() => void} install
 */
function unlessCurrent(folder, specification, install) {
  const stamp = join(folder, '.installed');
  const wanted = readFileSync(specification, 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  install();
  writeFileSync(stamp, wanted);
}

export function installPackages() {
  unlessCurrent(join(root, 'node_modules'), join(root, 'package-lock.json'), () => {
    run(['npm', 'ci', '--include=dev']);
  });
}

/**
 * Installs one of the environments in scripts/toolchain, and returns its prefix.
 * @param {string} name
 */
export function installEnvironment(name) {
  const prefix = join(root, '.toolchain', name);
  const specification = join(root, 'scripts/toolchain', `${name}.yml`);
  unlessCurrent(prefix, specification, () => {
    const conda =
      process.env.MAMBA_EXE ??
      findProgram(['micromamba', 'mamba', 'conda']) ??
      fail('micromamba (or mamba or conda) is missing: install it and put it on PATH.');
    console.log(`Installing the ${name} toolchain; this happens once.`);
    rmSync(prefix, { recursive: true, force: true });
    run([conda, 'env', 'create', '--yes', '--quiet', '--prefix', prefix, '--file', specification]);
  });
  return prefix;
}

/**
 * Whether system packages can be installed without asking, as in a container.
 */
export function canUseApt() {
  return process.getuid?.() === 0 && findProgram(['apt-get']) !== undefined;
}

/** @param {string[]} packages */
export function installSystemPackages(packages) {
  run(['apt-get', 'update', '-qq']);
  run(['apt-get', 'install', '-qq', '--no-install-recommends', ...packages], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/**
 * Finds or installs Chromium, and returns the variables that lead the tests to it.
 * @returns {NodeJS.ProcessEnv}
 */
export function installChromium() {
  const find = () =>
    process.env.CHROMIUM ?? findProgram(['chromium', 'chromium-browser', 'google-chrome']);
  if (!find() && canUseApt()) installSystemPackages(['chromium', 'fonts-liberation']);
  if (find()) return { CHROMIUM: find() };

  const env = { PLAYWRIGHT_BROWSERS_PATH: join(root, '.toolchain/browsers') };
  console.log('Chromium is not on PATH (CHROMIUM can name one), so Playwright will fetch its own.');
  run([tool('playwright-core'), 'install', 'chromium-headless-shell'], env);
  return env;
}

/** Debian's package of each R library that is compared with. */
const R_LIBRARIES = {
  GSVA: 'r-bioc-gsva',
  multtest: 'r-bioc-multtest',
  'data.table': 'r-cran-data.table',
  jsonlite: 'r-cran-jsonlite',
  pvclust: 'r-cran-pvclust',
};

/** @param {(keyof typeof R_LIBRARIES)[]} names */
export function installR(names) {
  const probe = names.map((name) => `library(${name})`).join('; ');
  if (spawnSync('Rscript', ['-e', probe]).status === 0) return;
  const packages = names.map((name) => R_LIBRARIES[name]);
  if (!canUseApt()) fail(`R libraries are missing: install ${packages.join(', ')}.`);
  installSystemPackages(packages);
}

/**
 * Installs the programs that the benchmark compares with.
 * @returns {NodeJS.ProcessEnv}
 */
export function installPeers() {
  installR(['GSVA', 'multtest', 'data.table', 'jsonlite', 'pvclust']);
  return { PEER_PYTHON: join(installEnvironment('peers'), 'bin/python') };
}
