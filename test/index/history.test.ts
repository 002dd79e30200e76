import { beforeAll, expect, it } from "vitest";
import { load } from "../support/queries.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

beforeAll(freshCache);

async function subjectsIn({ root }) {
  const { history } = await load(root);
  return (path) => history.changesOf(path).map((commit) => history.commit(commit).subject);
}

it("follows a file through a new name, a move with edits and a new extension", async () => {
  const repository = createRepository({ "tax.js": "one", "cart.js": "cart" });
  repository.commit("Round", { "tax.js": "two" });
  repository.commit("Rename", { "tax.js": null, "duty.js": "two" });
  repository.commit("Move", { "duty.js": null, "src/duty.js": "three" });
  repository.commit("Port", { "src/duty.js": null, "src/duty.ts": "four" });
  expect((await subjectsIn(repository))("src/duty.ts")).toEqual(["Port", "Move", "Rename", "Round", "Start"]);

  const { history } = await load(repository.root);
  expect(history.commit(3)).toMatchObject({ subject: "Round", paths: ["src/duty.ts"] });
  expect(history.commit(2)).toMatchObject({ subject: "Rename", paths: ["src/duty.ts"] });
});

it("follows namesakes through a move that is too wide to count as a change", async () => {
  const tree = (root, content) =>
    Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`${root}/part${i}/index.js`, content && content + i]));
  const repository = createRepository(tree("lib", "old"));
  repository.commit("Mend seven", { "lib/part7/index.js": "mended" });
  repository.commit("Move all", { ...tree("lib", null), ...tree("src", "new") });
  const subjectsOf = await subjectsIn(repository);
  expect(subjectsOf("src/part7/index.js")).toEqual(["Mend seven", "Start"]);
  expect(subjectsOf("src/part8/index.js")).toEqual(["Start"]);
});

it("keeps a later file at the old path apart, and follows a rename that was undone", async () => {
  const repository = createRepository({ "a.py": "first", "x.py": "x" });
  repository.commit("Away", { "a.py": null, "b.py": "first", "x.py": null, "y.py": "x" });
  repository.commit("Another", { "a.py": "second" });
  repository.commit("Edit", { "y.py": "edited" });
  repository.commit("Back", { "y.py": null, "x.py": "edited" });
  const subjectsOf = await subjectsIn(repository);
  expect(subjectsOf("b.py")).toEqual(["Away", "Start"]);
  expect(subjectsOf("x.py")).toEqual(["Back", "Edit", "Away", "Start"]);
});

it("pairs no files that merely come and go together", async () => {
  const repository = createRepository({ "a.py": "a", "keep.py": "keep" });
  repository.commit("Replace", { "a.py": null, "b.py": "b" });
  expect((await subjectsIn(repository))("b.py")).toEqual(["Replace"]);
});
