import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      { test: { ...timeouts, name: 'local', include: ['test/**/*.test.js'], exclude: ['test/{spark,package}/**'] } },
      { test: { ...timeouts, name: 'package', include: ['test/package/*.test.js'] } },
      {
        test: {
          ...timeouts,
          name: 'spark',
          include: ['test/spark/**/*.test.js'],
          globalSetup: 'test/support/spark-setup.js',
        },
      },
    ],
  },
});
