import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Command } from 'commander';
import sirv from 'sirv';
import { InputError } from '../../messages.ts';
import { SITE } from '../files.ts';
import { wholeNumber } from '../options.ts';

async function serve({ port }: { port: number }): Promise<void> {
  const server = createServer(sirv(SITE, { dev: true, etag: true })).listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw new InputError(
      `Port ${port} cannot be used (${(error as NodeJS.ErrnoException).code ?? ''}). Choose another with --port.`,
    );
  });
  console.log(
    `Eigenpath is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it).`,
  );
}

export const command = new Command('serve')
  .description('serve the page to this computer only')
  .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65535), 4173)
  .action(serve);
