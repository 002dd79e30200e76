import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/training/*.test.ts"], testTimeout: 300_000, hookTimeout: 300_000 },
});
