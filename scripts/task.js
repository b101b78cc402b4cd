// The tasks behind `npm start`, `npm test` and `npm run NAME`. Each installs what it needs.
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { buildFuzzer, buildNative, buildWasm } from './compile.js';
import { installChromium, installPackages, installPeers, installR } from './install.js';
import { check, format } from './lint.js';
import { fail, run, tool } from './shell.js';

const [name = '', ...args] = process.argv.slice(2);

function build() {
  buildWasm();
  run([tool('vite'), 'build', '--logLevel=warn']);
  run([tool('vite'), 'build', '--logLevel=warn', '--config=vite.cli.config.ts']);
}

/** @type {Record<string, () => void>} */
const tasks = {
  build,
  check,
  format,

  start() {
    build();
    run([process.execPath, 'dist/cli/eigenpath.js', 'serve', ...args]);
  },

  test() {
    run(['ctest', '--preset=native', `-j${availableParallelism()}`], buildNative());
    build();
    run([tool('vitest'), 'run', '--project=unit', '--project=e2e', ...args], installChromium());
  },

  validate() {
    installR(['GSVA', 'jsonlite']);
    build();
    run([tool('vitest'), 'run', '--project=validate', ...args], installChromium());
  },

  fuzz() {
    const env = buildFuzzer();
    mkdirSync('build/fuzz/corpus', { recursive: true });
    const options = [
      '-max_total_time=120',
      '-max_len=1024',
      '-timeout=2',
      '-dict=tests/fuzz/table.dict',
      '-artifact_prefix=build/fuzz/',
    ];
    run(
      [
        'build/fuzz/tests/fuzz/table_fuzz',
        ...options,
        ...args,
        'build/fuzz/corpus',
        'tests/inputs',
      ],
      env,
    );
  },

  bench() {
    build();
    run([process.execPath, 'tests/bench/run.js', ...args], {
      ...installChromium(),
      ...installPeers(),
    });
  },
};

const task = tasks[name] ?? fail(`The tasks are ${Object.keys(tasks).join(', ')}.`);
installPackages();
task();
