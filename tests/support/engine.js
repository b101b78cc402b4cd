import { openAsBlob } from 'node:fs';
import { afterAll } from 'vitest';
import { nodeHost } from '../../wasm/node-host.ts';
import { Pool } from '../../wasm/pool.ts';

const dist = new URL('../../dist/', import.meta.url);

/** The shipped module and worker. */
export const host = nodeHost(new URL('cli/', dist));

/** A pool for the tests of one file. Call it outside any test. */
export function startWork(workers = 2) {
  const pool = new Pool(host, workers);
  afterAll(() => pool.close());
  return { pool, assets: (file) => openAsBlob(new URL(`site/data/${file}`, dist)) };
}

export function fileOf(name, content) {
  return { name, blob: new Blob([content]) };
}
