import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/cluster/*.test.ts"],
    globalSetup: "test/cluster/certificate.ts",
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
