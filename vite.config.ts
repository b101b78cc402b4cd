import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** Nothing but the site's own files may be loaded or contacted, by the page or by its workers. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  'worker-src blob:',
  "connect-src 'self'",
  // Observable Plot writes a style element into each figure. It can fetch nothing from elsewhere.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  // A figure becomes a PNG by way of an image of its SVG.
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export default defineConfig({
  root: 'frontend',
  base: './',
  build: {
    outDir: '../dist/site',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // A style sheet that came with its view would tell the host which view was opened.
    cssCodeSplit: false,
    chunkSizeWarningLimit: 8000,
    // jsPDF loads these only to draw HTML, which is never asked of it.
    rolldownOptions: { external: ['canvg', 'dompurify', 'html2canvas'] },
  },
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
    {
      // The page fetches these in the background, so that using one makes no request.
      name: 'list-late-scripts',
      transformIndexHtml(_, { bundle = {} }) {
        const late = Object.values(bundle).filter((file) => file.type === 'chunk' && !file.isEntry);
        const content = late.map(({ fileName }) => fileName).join(' ');
        return [{ tag: 'meta', attrs: { name: 'late-scripts', content }, injectTo: 'head' }];
      },
    },
  ],
});
