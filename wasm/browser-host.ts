import moduleUrl from '../build/wasm/core.wasm?url';
// A worker started from a blob inherits the page's security policy; one from a URL would not.
import InlineWorker from './browser-entry.ts?worker&inline';
import type { Host } from './core-worker.ts';

export function browserHost(): Host {
  return {
    // Not compileStreaming, which needs a content type that not every static host sends.
    module: fetch(moduleUrl)
      .then(async (file) => WebAssembly.compile(await file.arrayBuffer()))
      .catch((cause: unknown) => {
        const error = new Error(
          'Eigenpath could not start. Reload the page; it needs a browser with WebAssembly SIMD.',
          { cause },
        );
        // No other attempt would help, which the pool tells by this name.
        throw Object.assign(error, { name: 'InputError' });
      }),
    cores: navigator.hardwareConcurrency,

    spawn(onDeath) {
      const worker = new InlineWorker();
      worker.onerror = (event) => {
        event.preventDefault();
        onDeath(new Error(event.message));
      };
      return {
        endpoint: worker,
        terminate() {
          worker.terminate();
        },
      };
    },

    // A worker that is killed raises no event (https://github.com/whatwg/html/issues/1766),
    // but its locks are released. Only secure contexts have locks.
    async watch(api, onDeath) {
      if (!isSecureContext) return;
      const name = crypto.randomUUID();
      if (!(await api.holdLock(name))) return;
      void navigator.locks.request(name, () => {
        onDeath(new Error('A worker was killed.'));
      });
    },
  };
}
