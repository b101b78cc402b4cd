import { afterEach, describe, expect, it } from 'vitest';
import { Pool, ranges } from '../../wasm/pool.ts';
import { host } from '../support/engine.js';
import { groups, times } from '../support/simulate.js';
import { watchedHost } from '../support/watched-host.js';

const pools = [];
afterEach(() => pools.splice(0).forEach((pool) => pool.close()));

function start(size) {
  const watched = watchedHost();
  pools.push(new Pool(watched, size));
  return { pool: pools.at(-1), threads: watched.threads };
}

const options = { permutations: 1e9, seed: 1, guard: false, signedMaxima: false };
const scores = { rows: 1, columns: 60, values: Float64Array.from(times(60, Math.sin)) };
const open = (worker) => worker.call('holdTest', scores, groups('welch', 30, 30), options);
const count = (worker, range) => worker.call('countDraws', 0, range);
const job = { items: ranges(1000, 100), open, run: count };

/** A job that keeps a worker inside WebAssembly for minutes. */
function endless(pool, signal) {
  let done;
  const started = new Promise((resolve) => {
    const run = (worker) => (resolve(), count(worker, { begin: 0, end: 1e9 }));
    done = pool.spread({ items: [0], open, run }, { signal });
  });
  return { started, done };
}

describe('a job', () => {
  it('runs with SIMD', async () => {
    expect(await start(1).pool.call('simdInstructionSets')).toContain('SSE2');
  });

  it('returns its parts in order, and reports each one', async () => {
    const shares = [];
    const parts = await start(3).pool.spread(job, { onProgress: (share) => shares.push(share) });
    expect(parts).toEqual(await start(1).pool.spread(job));
    expect(shares).toEqual(times(10, (i) => (i + 1) / 10));
  });

  it('ends at once without items', async () => {
    expect(await start(2).pool.spread({ ...job, items: [] })).toEqual([]);
  });

  it('keeps its own data when others share the pool', async () => {
    const { pool } = start(2);
    const other = {
      ...job,
      open: (w) => w.call('holdTest', scores, groups('welch', 9, 51), options),
    };
    const apart = [await pool.spread(job), await pool.spread(other)];
    expect(apart[0]).not.toEqual(apart[1]);
    expect(await Promise.all([pool.spread(job), pool.spread(other)])).toEqual(apart);
  });

  it('uses no more workers than its memory allows', async () => {
    const { pool, threads } = start(4);
    await pool.spread({ ...job, memory: { each: 10, total: 25 } });
    expect(threads).toHaveLength(2);
  });

  it('fails with the core’s own message, without retrying', async () => {
    const { pool, threads } = start(1);
    await expect(pool.call('planTest', groups('welch', 1, 5), options)).rejects.toMatchObject({
      name: 'InputError',
      message: 'A t test needs two groups of at least two.',
    });
    expect(threads).toHaveLength(1);
    expect(await pool.spread(job)).toHaveLength(10);
  });

  it('fails when its items do', async () => {
    async function* items() {
      yield* job.items;
      throw new Error('The file ends early.');
    }
    await expect(start(2).pool.spread({ ...job, items: items() })).rejects.toThrow('ends early');
  });

  it('fails when the module cannot be loaded', async () => {
    const pool = new Pool({ ...host, module: Promise.reject(new Error('Not found')) }, 2);
    await expect(pool.spread(job)).rejects.toThrow('Not found');
  });

  it('leaves no worker running if the pool is closed under it', async () => {
    const { pool, threads } = start(2);
    await pool.spread(job, { onProgress: () => pool.close() });
    expect(threads.map(({ stopped }) => stopped)).toEqual([true, true]);
  });
});

describe('cancelling', () => {
  const cancelled = { name: 'AbortError' };

  it('starts nothing if it came first', async () => {
    const { pool, threads } = start(1);
    await expect(pool.spread(job, { signal: AbortSignal.abort() })).rejects.toMatchObject(
      cancelled,
    );
    expect(threads).toEqual([]);
  });

  it('stops a worker in mid-computation, and an immediate rerun is right', async () => {
    const { pool, threads } = start(1);
    const expected = await pool.spread(job);
    const stop = new AbortController();
    const { started, done } = endless(pool, stop.signal);
    await started;
    stop.abort();
    const rerun = pool.spread(job);
    await expect(done).rejects.toMatchObject(cancelled);
    expect(await rerun).toEqual(expected);
    expect(threads.map(({ stopped }) => stopped)).toEqual([true, false]);
  });

  it('ends a job that waits for a worker, and spares the job that has it', async () => {
    const { pool, threads } = start(1);
    const [first, second] = [new AbortController(), new AbortController()];
    const { started, done } = endless(pool, first.signal);
    await started;
    const waiting = pool.spread(job, { signal: second.signal });
    second.abort();
    await expect(waiting).rejects.toMatchObject(cancelled);
    expect(threads[0].stopped).toBe(false);
    first.abort();
    await expect(done).rejects.toMatchObject(cancelled);
    expect(await pool.spread(job)).toHaveLength(10);
  });
});

describe('a dead worker', () => {
  it('is replaced if it died while idle', async () => {
    const { pool, threads } = start(1);
    const expected = await pool.spread(job);
    threads[0].kill();
    expect(await pool.spread(job)).toEqual(expected);
    expect(threads).toHaveLength(2);
  });

  it('gives a clear error the third time, and the pool still works', async () => {
    let deadly = true;
    const watched = watchedHost((name) => deadly && name === 'countDraws');
    const pool = new Pool(watched, 1);
    pools.push(pool);
    const [first, second] = await Promise.allSettled([pool.spread(job), pool.spread(job)]);
    expect(first.reason.message).toMatch(/failed 3 times \(A worker was killed.*try again/);
    expect(second.status).toBe('rejected');
    expect(watched.threads).toHaveLength(6);
    deadly = false;
    expect(await pool.spread(job)).toHaveLength(10);
  });
});
