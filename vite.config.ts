import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** Nothing but the site's own files may be loaded or contacted, by the page or by its workers. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  'worker-src blob:',
  "connect-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export default defineConfig({
  root: 'frontend',
  base: './',
  build: { outDir: '../dist/site', emptyOutDir: true, assetsInlineLimit: 0 },
  plugins: [
    react(),
    {
      name: 'content-security-policy',
      transformIndexHtml: () => [
        {
          tag: 'meta',
          attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
          injectTo: 'head-prepend',
        },
      ],
    },
  ],
});
