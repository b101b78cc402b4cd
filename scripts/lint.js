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

  /** @type {(files: string[], args: string[]) => void} */
  const tidy = (files, args) => {
    const each = ['xargs', '-P', String(availableParallelism()), '-I{}'];
    run([...each, 'clang-tidy', '--quiet', '{}', ...args], env, files.join('\n'));
  };
  tidy(sources(['core/*.cpp', 'tests/*.cpp']), ['-p', join(root, 'build/native')]);
  tidy(sources(['wasm/*.cpp']), ['--', ...emscriptenFlags()]);
}
