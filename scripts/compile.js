// Builds the C++ with the installed toolchains. Their folders are on PATH for these commands
// only, because the Emscripten environment brings another Node.js.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { installEnvironment } from './install.js';
import { root, run } from './shell.js';

/**
 * @param {string} compiler
 * @returns {NodeJS.ProcessEnv}
 */
function environmentOf(compiler) {
  const prefixes = [installEnvironment('common'), installEnvironment(compiler)];
  const folders = [
    ...prefixes.map((prefix) => join(prefix, 'bin')),
    join(root, 'node_modules/.bin'),
  ];
  return {
    PATH: [...folders, process.env.PATH].join(delimiter),
    CMAKE_PREFIX_PATH: prefixes.join(delimiter),
    EM_BINARYEN_ROOT: prefixes[0],
  };
}

/**
 * @param {string} preset
 * @param {string[]} cmake
 * @param {NodeJS.ProcessEnv} env
 */
function configure(preset, cmake, env) {
  if (!existsSync(join(root, 'build', preset, 'build.ninja'))) {
    run([...cmake, '--preset', preset], env);
  }
  return env;
}

export function configureWasm() {
  return configure('wasm', ['emcmake', 'cmake'], environmentOf('emscripten'));
}

export function configureNative() {
  return configure('native', ['cmake'], { ...environmentOf('native'), CXX: 'clang++' });
}

export function buildWasm() {
  run(['cmake', '--build', '--preset', 'wasm'], configureWasm());
  // Embind lets a caller leave out an optional field, but does not say so in its types.
  const types = new URL('../build/wasm/core.d.ts', import.meta.url);
  const declared = readFileSync(types, 'utf8');
  writeFileSync(types, declared.replace(/^( +\w+)(: .* \| undefined,?)$/gm, '$1?$2'));
}

export function buildNative() {
  const env = configureNative();
  run(['cmake', '--build', '--preset', 'native'], env);
  return env;
}

export function buildFuzzer() {
  const env = configure('fuzz', ['cmake'], { ...environmentOf('native'), CXX: 'clang++' });
  run(['cmake', '--build', '--preset', 'fuzz'], env);
  return env;
}

/** What a plain Clang needs to parse the bindings as Emscripten does. */
export function emscriptenFlags() {
  const env = { ...process.env, ...environmentOf('emscripten') };
  const cache = execFileSync('em-config', ['CACHE'], { env, encoding: 'utf8' }).trim();
  const headers = join(installEnvironment('common'), 'include');
  return [
    ...['--no-default-config', '--target=wasm32-unknown-emscripten', '-std=c++20'],
    ...[`--sysroot=${cache}/sysroot`, '-Xclang', '-iwithsysroot/include/compat', `-I${root}`],
    ...['-isystem', headers, '-isystem', join(headers, 'eigen3')],
  ];
}
