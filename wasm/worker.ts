import { expose, transfer, type Endpoint } from 'comlink';
import createModule from '../build/wasm/core.js';
import { buffersIn, loansIn } from './buffers.ts';
import type { Core } from './core.ts';

// The generated types leave out Emscripten's own helpers.
type Module = Core & { getExceptionMessage(thrown: unknown): [string, string] };

let core: Module;

/** Turns a C++ exception into an error that survives being posted. */
function translate(thrown: unknown): unknown {
  if (thrown instanceof Error) return thrown;
  const [type, message] = core.getExceptionMessage(thrown);
  const error = new Error(type === 'std::bad_alloc' ? 'Out of memory.' : message);
  if (type === 'eigenpath::InputError') error.name = 'InputError';
  return error;
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    const started = new Promise<Core>((resolve, reject) => {
      createModule({
        instantiateWasm(imports: WebAssembly.Imports, done: (ready: WebAssembly.Instance) => void) {
          WebAssembly.instantiate(module, imports).then(done, reject);
        },
      }).then(resolve, reject);
    });
    core = (await started) as Module;
  },

  /** Takes a lock for as long as this worker lives; resolves to whether it could. */
  holdLock(name: string): Promise<boolean> {
    return new Promise((resolve) => {
      const keep = () => {
        resolve(true);
        return new Promise(() => undefined);
      };
      navigator.locks.request(name, keep).catch(() => {
        resolve(false);
      });
    });
  },

  call(name: keyof Core, args: unknown[]): { result: unknown; loans: ArrayBuffer[] } {
    try {
      const result = (core[name] as (...values: unknown[]) => unknown)(...args);
      const loans = [...new Set(loansIn(args))];
      return transfer({ result, loans }, [...buffersIn(result), ...loans]);
    } catch (thrown) {
      throw translate(thrown);
    }
  },
};

export type WorkerApi = typeof api;

/** Answers the pool's calls on this endpoint. */
export function serve(endpoint: Endpoint): void {
  expose(api, endpoint);
}
