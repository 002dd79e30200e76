import { defineConfig } from "vitest/config";

/** `npm test` leaves these out, so as to take under two minutes on two cores. `.ci/run` runs them too. */
const SLOW = [
  // A browser, npm or a search server.
  "test/web/page.test.ts",
  "test/package/*.test.ts",
  "test/opensearch/{commands,failures,publish,query}.test.ts",
  "test/action/steps.test.ts",
  // The services in full. test/interfaces.test.ts, which is quick, asks HTTP and MCP too.
  "test/{action/comment,mcp/server,resident/resident,server/api}.test.ts",
  // Whole runs of the lab's commands.
  "test/cli/{backtest,eval,windows}.test.ts",
  "test/lab/{evaluate/run,mine/commits,train/train}.test.ts",
  // Transformers.
  "test/models/{cross-encoder,encoder,nomic-bert}.test.ts",
  "test/pipelines/{deep,iqloc,swerank}.test.ts",
  "test/ranker/trust.test.ts",
  // The manual's examples.
  "test/cli/manual.test.ts",
  "test/server/docs.test.ts",
  // Huge inputs and killed processes.
  "test/localize/memory.test.ts",
  "test/interruptions.test.ts",
];

/** These need programs that npm does not install, and have configurations of their own. */
const APART = ["test/training/**", "test/clients/**", "test/cluster/**"];

export default defineConfig({
  test: {
    exclude: ["test/fixtures/**", ...APART],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // By default one core stays free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: SLOW } },
      { extends: true, test: { name: "slow", include: SLOW } },
    ],
  },
});
