import { transfer, wrap, type Endpoint, type Remote } from 'comlink';
import { handedOverIn, takeBack } from './buffers.ts';
import type { Core, Output } from './core.ts';
import type { WorkerApi } from './worker.ts';

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
}

/** What differs between the browser and Node.js. */
export interface Host {
  module: Promise<WebAssembly.Module>;
  cores: number;
  spawn(onDeath: (reason: Error) => void): Thread;
  /** Reports a death that raises no event, where the host can notice one. */
  watch?(api: Remote<WorkerApi>, onDeath: (reason: Error) => void): Promise<void>;
}

/** One worker with the core loaded. Every call settles, even if the worker dies. */
export class CoreWorker {
  readonly #thread: Thread;
  readonly #api: Remote<WorkerApi>;
  readonly #ready: Promise<void>;
  readonly #pending = new Set<(reason: Error) => void>();
  #death: Error | undefined;

  constructor(host: Host) {
    const onDeath = (reason: Error) => {
      this.stop(reason);
    };
    this.#thread = host.spawn(onDeath);
    this.#api = wrap<WorkerApi>(this.#thread.endpoint);
    this.#ready = host.module.then(async (module) => {
      await host.watch?.(this.#api, onDeath);
      await this.#api.start(module);
    });
    this.#ready.catch(onDeath);
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  call<Name extends keyof Core>(
    name: Name,
    ...args: Parameters<Core[Name]>
  ): Promise<Output<Name>> {
    if (this.#death) return Promise.reject(this.#death);
    return new Promise((resolve, reject) => {
      this.#pending.add(reject);
      this.#ready
        .then(() => this.#api.call(name, transfer(args, handedOverIn(args))))
        .then(({ result, loans }) => {
          takeBack(loans);
          resolve(result as Output<Name>);
        }, reject)
        .finally(() => this.#pending.delete(reject));
    });
  }

  stop(reason = new Error('The worker was stopped.')): void {
    if (this.#death) return;
    this.#death = reason;
    this.#thread.terminate();
    for (const reject of this.#pending) reject(reason);
  }
}
