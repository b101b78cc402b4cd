import { browserHost } from '../../../wasm/browser-host.ts';
import { Pool } from '../../../wasm/pool.ts';
import { SHIPPED_FILES } from '../../catalogue.ts';
import { warmGeneTables } from '../../study/gene-tables.ts';
import type { Work } from '../../work.ts';

const downloads = new Map<string, Promise<Blob>>();

function download(file: string): Promise<Blob> {
  const started =
    downloads.get(file) ??
    fetch(`data/${file}`, { priority: 'low' })
      .then((response) =>
        response.ok ? response.blob() : Promise.reject(new Error(response.statusText)),
      )
      .catch((cause: unknown) => {
        downloads.delete(file);
        throw new Error(
          'The built-in data could not be downloaded. Check the connection and try again.',
          { cause },
        );
      });
  downloads.set(file, started);
  return started;
}

export const engine: Work = { pool: new Pool(browserHost()), assets: download };

/** Fetches all that the page may later need, whatever the user does, so no request reveals a choice. */
export function fetchEverything(): void {
  engine.pool.warm();
  for (const file of SHIPPED_FILES) download(file).catch(() => undefined);
  warmGeneTables(engine).catch(() => undefined);
  const scripts =
    document.querySelector<HTMLMetaElement>('meta[name=late-scripts]')?.content.split(' ') ?? [];
  for (const href of scripts.filter(Boolean)) {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'modulepreload', href }),
    );
  }
}
