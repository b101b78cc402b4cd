import { HOST_FILE, NO_CONFIGURATION, parseHostFile, type HostConfiguration } from '../../host.ts';

let configuration: Promise<HostConfiguration> | undefined;

async function fetchConfiguration(): Promise<HostConfiguration> {
  const response = await fetch(HOST_FILE, { cache: 'no-cache' }).catch(() => undefined);
  // Some servers answer for any missing file with a page.
  const absent = !response?.ok || response.headers.get('content-type')?.includes('html');
  return absent ? NO_CONFIGURATION : parseHostFile(await response.text());
}

/** Fetched once. Rejects if the host's file is there but cannot be used. */
export function hostConfiguration(): Promise<HostConfiguration> {
  return (configuration ??= fetchConfiguration());
}
