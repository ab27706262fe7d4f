import { mergeConfig } from 'vite';
import { pageConfig } from '../tools/page-config.js';

export default mergeConfig(pageConfig(), {
  build: {
    rollupOptions: {
      // Mantine's "use client" marks are for server rendering, and would each be a warning.
      onwarn(warning, warn) {
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') warn(warning);
      },
    },
  },
} satisfies ReturnType<typeof pageConfig>);
