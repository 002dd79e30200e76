// What users trained with version 1 of the formats.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { localize } from "../../src/library.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { shortFormsFor } from "../../src/pipelines/transformer/short-forms.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

beforeAll(() => void freshCache());

test("a ranker without weights for candidates, trust or lines ranks places, in the pipeline that it is for", async () => {
  const ranker = join(temporaryFolder(), "ranker.json");
  writeFileSync(ranker, gunzipSync(readFileSync(new URL("stored/ranker-v1.json.gz", import.meta.url))));
  const { root: repo } = createRepository({
    "rates.py": "def round_weight(kilos):\n    return int(kilos)\n\ndef price(zone):\n    return ZONES[zone]\n",
  });
  const report = "`round_weight` drops half a kilo";
  const { pipeline, places } = await localize({ report, repo, ranker });
  expect(pipeline).toBe("deep");
  expect(places[0]).toMatchObject({ name: "round_weight", confidence: expect.any(Number) });
  expect((await localize({ report, repo, ranker, pipeline: "fast" })).pipeline).toBe("fast");
});

test("an encoder that was trained on sketches is given sketches", async () => {
  const encoder = temporaryFolder();
  cpSync(new URL("../../models/encoder", import.meta.url), encoder, { recursive: true });
  writeFileSync(join(encoder, "config.json"), '{ "reads_sketches": true }');
  const { place } = shortFormsFor(await loadEncoder({ encoder }, {}));
  expect(place("rates.py/roundWeight\ndef roundWeight(kilos):\n    return kilos")).toBe("rates / round weight : kilos");
});
