import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildWasm, configureNative, emscriptenFlags } from './compile.js';
import { root, run, tool } from './shell.js';

/** @param {string[]} patterns */
function sources(patterns) {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '--', ...patterns];
  return execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim().split('\n');
}

export function format() {
  run(['clang-format', '-i', ...sources(['*.cpp', '*.hpp'])], configureNative());
  run([tool('prettier'), '--write', '--log-level=warn', '.']);
}

export function check() {
  buildWasm();
  const env = configureNative();
  run([tool('prettier'), '--check', '.']);
  run(['clang-format', '--dry-run', '--Werror', ...sources(['*.cpp', '*.hpp'])], env);
  run([tool('tsc')]);
  run([tool('eslint'), '--max-warnings=0', '.']);
  tidy(sources(['*.cpp']));
}

/**
 * Runs clang-tidy on these C++ files and on the project's headers that they include.
 * @param {string[]} files
 */
export function tidy(files) {
  const env = configureNative();
  const command = [
    'xargs',
    '-r',
    '-P',
    String(availableParallelism()),
    '-I{}',
    'clang-tidy',
    '--quiet',
    '{}',
  ];
  const bindings = files.filter((file) => file.startsWith('wasm/'));
  const native = files.filter((file) => !bindings.includes(file));
  run([...command, '-p', join(root, 'build/native')], env, native.join('\n'));
  run([...command, '--', ...emscriptenFlags()], env, bindings.join('\n'));
}
