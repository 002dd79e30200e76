import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../src/base/limits.ts";
import { locateClones } from "../src/lab/dataset/clones.ts";
import { formatLabel, type Instance, readDataset } from "../src/lab/dataset/instance.ts";
import { labelsOf } from "../src/lab/dataset/labels.ts";
import { openRepository } from "../src/repository/open.ts";
import { flags, inWork } from "./settings.ts";
import { git, run } from "./timing.ts";

const REPOSITORIES = {
  django: "django/django",
  pytest: "pytest-dev/pytest",
  spring: "spring-projects/spring-framework",
  tokio: "tokio-rs/tokio",
  zstd: "facebook/zstd",
};
/** These stand beside Django, each in a folder and at its clone's `HEAD`, in the large tree; their huge files do not. */
const NEIGHBOURS = [
  "prettier/prettier",
  "bridgecrewio/checkov",
  "PrismJS/prism",
  "ansible/ansible",
  "sqlfluff/sqlfluff",
  "wildfly/wildfly-core",
  "aws-cloudformation/cfn-lint",
  "mesonbuild/meson",
];
const SCORED_ISSUES = 40;

export type InputName = keyof typeof REPOSITORIES | "large";
export const INPUT_NAMES = [...Object.keys(REPOSITORIES), "large"] as InputName[];

export interface Issue {
  readonly report: string;
  /** What its fix changed. An issue that was fixed before the checkout's commit has none, and is only timed. */
  readonly fixed?: { readonly files: readonly string[]; readonly functions: readonly string[] };
}

export interface Input {
  readonly name: InputName;
  readonly checkout: string;
  /** Newest first. */
  readonly issues: readonly Issue[];
}

export async function cloneOf(repo: string): Promise<string> {
  return (await (await locateClones(flags.repos)).find(repo))!;
}

export async function instancesOf(name: keyof typeof REPOSITORIES): Promise<Instance[]> {
  const all = (await Promise.all(flags.data.map(readDataset))).flat();
  return all.filter(({ repo }) => repo === REPOSITORIES[name]);
}

/** One commit serves all of a repository's issues: the oldest base among the newest, which holds none of their fixes. */
async function checkOut(name: keyof typeof REPOSITORIES, checkout: string): Promise<Issue[]> {
  const clone = await cloneOf(REPOSITORIES[name]);
  const dated = (await instancesOf(name))
    .map((instance) => ({ instance, time: Number(git(clone, "log", "-1", "--format=%ct", instance.base_commit)) }))
    .sort((a, b) => b.time - a.time);
  const oldest = dated.slice(0, SCORED_ISSUES).at(-1);
  if (!oldest) throw new Error(`No data set has issues of ${REPOSITORIES[name]}. Add one to --data.`);
  run({ words: ["git", "clone", "--quiet", "--shared", "--no-checkout", clone, checkout] });
  git(checkout, "checkout", "--quiet", "--detach", oldest.instance.base_commit);

  const repository = await openRepository(clone);
  const issues: Issue[] = [];
  for (const { instance, time } of dated) {
    const labels = time >= oldest.time ? await labelsOf(instance, repository, { codeOnly: true }) : undefined;
    const fixed = labels && { files: labels.files, functions: labels.functions.map(formatLabel) };
    issues.push({ report: instance.problem_statement, fixed });
  }
  return issues;
}

/** A commit on top of Django's that adds the neighbours, so that Django's issues and history still apply. */
async function checkOutLarge(checkout: string): Promise<readonly Issue[]> {
  const django = await inputOf("django");
  run({ words: ["git", "clone", "--quiet", "--shared", django.checkout, checkout] });
  for (const repo of NEIGHBOURS) {
    const clone = await cloneOf(repo);
    const objects = join(git(clone, "rev-parse", "--absolute-git-dir"), "objects");
    writeFileSync(join(checkout, ".git/objects/info/alternates"), `${objects}\n`, { flag: "a" });
    const entries = git(clone, "ls-tree", "-r", "-z", "--long", "HEAD")
      .split("\0")
      .flatMap((entry) => {
        const [, object, size, path] = /^(100\d+ blob \w+) +(\d+)\t(.*)/s.exec(entry) ?? [];
        return Number(size) <= MAX_FILE_BYTES ? `${object}\t${repo.replace("/", "+")}/${path}\0` : [];
      });
    run({ words: ["git", "-C", checkout, "update-index", "--add", "-z", "--index-info"], input: entries.join("") });
  }
  git(checkout, "checkout-index", "--all", "--force", "--index");
  git(checkout, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "-m", "Add more");
  return django.issues;
}

export async function inputOf(name: InputName): Promise<Input> {
  const checkout = inWork("inputs", name);
  const file = `${checkout}.json`;
  if (!existsSync(file)) {
    rmSync(checkout, { recursive: true, force: true });
    mkdirSync(inWork("inputs"), { recursive: true });
    writeFileSync(
      file,
      JSON.stringify(name === "large" ? await checkOutLarge(checkout) : await checkOut(name, checkout)),
    );
  }
  const issues: Issue[] = JSON.parse(readFileSync(file, "utf8"));
  return { name, checkout, issues: flags.quick ? issues.slice(0, 5) : issues };
}
