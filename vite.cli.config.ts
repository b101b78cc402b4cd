// The command line: one script, its worker and the same WebAssembly module as the page's.
import { chmodSync, copyFileSync } from 'node:fs';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      input: { eigenpath: 'frontend/cli/main.ts', worker: 'wasm/node-entry.ts' },
      output: { banner: ({ name }) => (name === 'eigenpath' ? '#!/usr/bin/env node' : '') },
    },
  },
  plugins: [
    {
      name: 'finish-command',
      writeBundle() {
        copyFileSync('build/wasm/core.wasm', 'dist/cli/core.wasm');
        chmodSync('dist/cli/eigenpath.js', 0o755);
      },
    },
  ],
});
