import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { COMMAND } from './command.js';

export function launchChromium() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-quic'] });
}

/** The built site, served by `eigenpath serve`. */
export async function serveSite() {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(server.stdout, 'data');
  return { url: /http:\S+/.exec(line)[0], stop: () => server.kill() };
}
