import { beforeAll, expect, test } from "vitest";
import { SIGNALS } from "../../src/evidence/all-signals.ts";
import { Sparse } from "../../src/evidence/sparse.ts";
import { localize, open } from "../../src/library.ts";
import { rows } from "../code/place-samples.ts";
import { placeOf, queryOf } from "../support/queries.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

const FILES = {
  "shop/rates.py": `RETRY_LIMIT = 3

HANDLERS = {
${rows(8, (i) => `    "zone${i}": far_rate,`)}
}

class Table:
    max_weight = 30

def far_rate(): pass

def dispatch(zone):
    return HANDLERS[zone]()

def schedule():
    def worker():
${rows(20, () => "        step()")}
        raise ValueError("the queue of parcels has run dry")
    return worker
`,
  "web/cart.html": `{% block empty %}\n<p>Your basket holds no {{ kind }} at present</p>\n{% endblock %}\n`,
  "web/theme.css": `.price-tag { color: grey }\n`,
  "app.yml": "server:\n  idle-timeout: 3\n",
  "plugin/track.vim": `function! Track()\n  call Poll()\nendfunction\n`,
};

let repo = "";
beforeAll(() => {
  freshCache();
  repo = temporaryFolder(FILES);
});

const frame = (line, name) =>
  `Traceback (most recent call last):\n  File "shop/rates.py", line ${line}, in ${name}\nX: y`;
const DIFF = "```diff\n--- a/web/theme.css\n+++ b/web/theme.css\n@@ -1 +1 @@\n-.price-tag { color: grey }\n+a {}\n```";

test.each([
  ["mention", "Raise `RETRY_LIMIT`", "shop/rates.py:RETRY_LIMIT"],
  ["mention", "`Table.max_weight` is too low", "shop/rates.py:Table"],
  ["mention", "`Track()` hangs", "plugin/track.vim:Track"],
  ["flag", "--idle-timeout is ignored", "app.yml:server"],
  ["message", 'It says "Your basket holds no parcels at present"', "web/cart.html:empty"],
  ["message", "ValueError: the queue of parcels has run dry", "shop/rates.py:schedule.worker"],
  ["frame", frame(5, "<module>"), "shop/rates.py:HANDLERS"],
  ["frame", frame(30, "worker"), "shop/rates.py:schedule.worker"],
  ["frame", frame(30, "schedule"), "shop/rates.py:schedule.worker"],
  ["path", "See web/cart.html:2", "web/cart.html:empty"],
  ["diff", DIFF, "web/theme.css:.price-tag"],
  ["call", "`dispatch()` is wrong", "shop/rates.py:HANDLERS"],
  ["call", "`HANDLERS` is wrong", "shop/rates.py:far_rate"],
  ["call", "`schedule()` is wrong", "shop/rates.py:schedule.worker"],
])("the %s signal takes %j to its place", async (name, report, place) => {
  const query = await queryOf(repo, report);
  const { features } = SIGNALS.find((signal) => signal.name === name).measure(query);
  const units = features.flatMap(({ level, values }) =>
    level === "unit" && values instanceof Sparse ? [...values.entries.keys()] : [],
  );
  expect(units.filter(query.corpus.isPlace, query.corpus).map((unit) => placeOf(query.corpus, unit))).toContain(place);
});

test("a closure leads the places, and its function the functions", async () => {
  const { places, functions } = await localize({ report: "the queue has run dry", repo, pipeline: "bm25" });
  expect(places[0]).toMatchObject({ kind: "closure", name: "schedule.worker" });
  expect(functions[0]).toMatchObject({ kind: "function", name: "schedule" });
});

test.each([{ line: 2 }, { name: "idle-timeout" }])("why finds a key by %j", async (target) => {
  const verdict = await (await open({ repo })).why({ report: "The idle timeout is short", path: "app.yml", ...target });
  expect(verdict).toMatchObject({ outcome: "ranked", list: "places", hit: { kind: "key", name: "server" } });
});
