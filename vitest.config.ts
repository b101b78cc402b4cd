import { defineConfig } from 'vitest/config';

// All three run what `npm run build` made.
const project = (name: string, testTimeout: number) => ({
  test: { name, include: [`tests/${name}/**/*.test.js`], testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    projects: [project('unit', 60_000), project('e2e', 120_000), project('validate', 600_000)],
  },
});
