import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { Host } from './core-worker.ts';

/** `folder` holds the built `core.wasm` and `worker.js`. */
export function nodeHost(folder: URL): Host {
  return {
    module: readFile(new URL('core.wasm', folder)).then((bytes) => WebAssembly.compile(bytes)),
    cores: availableParallelism(),

    spawn(onDeath) {
      const worker = new Worker(new URL('worker.js', folder));
      worker.on('error', onDeath);
      worker.on('exit', () => {
        onDeath(new Error('A worker was killed.'));
      });
      return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
    },
  };
}
