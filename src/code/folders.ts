import { memoized } from "../base/memo.ts";
import { documentationToolOf } from "./built-docs.ts";
import type { Classification } from "./classification.ts";
import { LIKELY_TEST_NAMES, TEST_NAMES } from "./file-kinds.ts";
import type { Folder } from "./tree.ts";

/** What a folder says about the files in it. */
export interface Placement {
  /** The role that it gives to code. */
  readonly placed?: Classification;
  /** Why it seems to be written by a program. */
  readonly outputRule?: string;
  /** Why data files in it are left out. */
  readonly dataRule?: string;
  /** Inside a source set whose folders are package names, so that `test` and `example` mean nothing. */
  readonly shipped?: boolean;
  /** Inside `src/`, `lib/`, `app/` or a Python package, where `spec` and `examples` are ordinary modules. */
  readonly inSource?: boolean;
}

const INSTALLED =
  /(?:^|\/)(node_modules|bower_components|jspm_packages|site-packages|\.venv|\.yarn|\.terraform|Carthage\/Checkouts)\/|(?:^|(?:^|\/)(?:ios|macos)\/)(Pods)\//;
const CACHES =
  /(?:^|\/)(__pycache__|\.(?:git|hg|svn|tox|nox|next|nuxt|svelte-kit|angular|docusaurus|dart_tool|parcel-cache|gradle|\w+_cache)|CMakeFiles|[^/]*\.egg-info)\//;
/** What a tool leaves in a folder that it fills. */
const OUTPUT_MARKS = ["CMakeCache.txt", "pyvenv.cfg", "CACHEDIR.TAG"];
/** Folders of output, each with the manifest that lies beside it. */
const OUTPUTS = new Map([
  ["target", /^(?:pom\.xml|Cargo\.toml)$/],
  ["obj", /\.csproj$/],
  ["dist", /^package\.json$/],
]);
const PYTHON_MANIFESTS = /^(?:setup\.py|pyproject\.toml)$/;

const TESTS =
  /^(?:tests?|testsuite|__(?:tests?|mocks|fixtures)__|test[_-]?(?:data|fixtures)|e2e|cypress)$|(?:^|[._-])testsrc(?:$|[._-])|_test_?data$/i;
/** `UnitTests_Control`, `cdk_integration_tests`. */
const KINDS_OF_TESTS =
  /(?:^|[._-])(?:unit|integration|e2e|functional|acceptance|regression|smoke|stress|perf(?:ormance)?|ui|auto)[_-]?tests?(?:$|[._-])/i;
/** `Shop.Tests.Web`, `CoreTests`, `tests-build`; but also a clinic's `lab_tests`. */
const LIKELY_TESTS = /(?:^|[._-])[Tt]ests(?:$|[._-])|[A-Za-z\d]Tests(?:$|[._-])|\.(?:\w*Test|Specs?)$/;
/** Only outside the source tree; inside it, these are ordinary words. */
const OUTER_TESTS = /^(?:specs?|test[_-].*)$/;
const OUTER_HELPERS = /^(?:fixtures|fuzz(?:ing)?)$/;
const HELPERS = /(?:^|\.)test(?:ing)?[_-]?(?:utils?|utilities|helpers?|support|lib)$|^(?:mocks|fakes)$/i;
const SOURCE_SET_TESTS = /^(?:\w*Test|testFixtures|it)$/;
const JVM_SOURCES = /^(?:java|kotlin|scala|groovy|resources)$/;

const EXAMPLES =
  /^_?(?:examples?|samples?|demos?|bench|benches|benchmark(?:s|ing)?|asv_bench|tutorials?|docs?|docs_src|documentation|galler(?:y|ies)|playgrounds?)$/i;
/** `wicket-examples`, `Shop.Benchmarks`, `SampleApp`. */
const EXAMPLE_PROJECTS = /(?:^|[._-])(?:examples?|samples?|demos?|bench|benchmarks?|perf|jmh)(?:app)?$/i;
const STORYBOOK = /^\.?storybook$/;
const TRANSLATIONS = /^_?(?:locales?|i18n|l10n|translations?)$/;
const FIXTURES = /^(?:_*fixtures?_*|test[_-]?data|data|_*snapshots_*|baselines?)$/;

/** Why a folder, given with its last slash, is left out whatever else the listing holds. */
export function certainRuleAgainst(folder: string): string | undefined {
  const installed = INSTALLED.exec(folder);
  if (installed) return `installed: inside ${installed[1] ?? installed[2]}/`;
  const cache = CACHES.exec(folder);
  return cache ? `build output: inside ${cache[1]}/` : undefined;
}

function isOutput(folder: Folder, parent: Folder): boolean {
  const { name, files } = folder;
  if (OUTPUT_MARKS.some((mark) => files.includes(mark))) return true;
  if (name === "lib") return parent.name === "build" && parent.parent!.has(PYTHON_MANIFESTS);
  if (folder.isPythonPackage) return false;
  if (name === "dist" && !parent.parent) return !folder.files.includes("pom.xml");
  return OUTPUTS.has(name)
    ? parent.has(OUTPUTS.get(name)!)
    : /^(?:_build|_site|htmlcov|lcov-report|storybook-static)$/.test(name);
}

const isSourceSet = ({ folders }: Folder) => [...folders.keys()].some((name) => JVM_SOURCES.test(name));
const holdsTests = (folder: Folder) => folder.some((inner) => inner.has(TEST_NAMES) || inner.has(LIKELY_TEST_NAMES));

/** Places the folders of one listing, each only once. */
export function folderPlacer(root: Folder): (folder: Folder) => Placement {
  const hasOuterTests = ["tests", "test", "testing"].some((name) => root.folders.has(name));
  const hasStorybook = root.some(({ name }) => STORYBOOK.test(name));

  /** How sure it is that a folder belongs to the tests. */
  function testsIn(folder: Folder, parent: Folder, { inSource }: Placement): "sure" | "guess" | undefined {
    const { name } = folder;
    // A package's `test` module is a library for its users when the project keeps its own tests elsewhere.
    if (name === "test" && hasOuterTests && parent.isPythonPackage) return undefined;
    if (name === "testing") return parent === root ? "sure" : undefined;
    if (parent.name === "src" && SOURCE_SET_TESTS.test(name) && isSourceSet(folder)) return "sure";
    if (TESTS.test(name) || KINDS_OF_TESTS.test(name)) return parent.isProject || holdsTests(folder) ? "sure" : "guess";
    // Helpers inside a Python package are published with it, for its users' tests.
    if (HELPERS.test(name)) return parent.isPythonPackage ? undefined : "guess";
    if (LIKELY_TESTS.test(name) || (!inSource && OUTER_TESTS.test(name))) {
      if (folder.isProject || holdsTests(folder)) return "sure";
      if (parent === root && !name.startsWith("spec")) return "guess";
    }
    return !inSource && OUTER_HELPERS.test(name) ? "guess" : undefined;
  }

  function holdsExamples(folder: Folder, parent: Folder, { inSource }: Placement): boolean {
    const { name } = folder;
    if (!inSource && EXAMPLES.test(name)) return true;
    if (STORYBOOK.test(name)) return name.startsWith(".");
    if (/^_*stories_*$/.test(name)) return hasStorybook;
    return EXAMPLE_PROJECTS.test(name) && (parent === root || folder.isProject);
  }

  function roleGiven(folder: Folder, parent: Folder, outer: Placement): Classification | undefined {
    const { placed } = outer;
    if (outer.shipped || (placed?.role === "test" && !placed.otherwise)) return placed;
    const tests = testsIn(folder, parent, outer);
    const inside = `inside ${folder.name}/`;
    if (tests === "sure") return { role: "test", rule: `a test: ${inside}` };
    if (placed?.role === "test") return placed;
    if (tests) return { role: "test", rule: `a test: ${inside}`, otherwise: placed?.role ?? "source" };
    return holdsExamples(folder, parent, outer) ? { role: "example", rule: `an example: ${inside}` } : placed;
  }

  const placementOf = memoized((folder: Folder): Placement => {
    const { name, parent } = folder;
    if (!parent) return {};
    const outer = placementOf(parent);
    if (outer.placed?.role === "excluded") return outer;
    const certain = certainRuleAgainst(folder.path);
    if (certain) return { placed: { role: "excluded", rule: certain } };

    const placed = roleGiven(folder, parent, outer);
    let { dataRule, outputRule } = outer;
    if (TRANSLATIONS.test(name)) dataRule = `a translation catalogue: inside ${name}/`;
    else if (placed?.role === "test" && FIXTURES.test(name)) dataRule = `test data: inside ${name}/`;
    const tool = documentationToolOf(folder);
    if (tool) outputRule ??= `generated: documentation by ${tool}, inside ${name}/`;
    else if (name === "__generated__") outputRule ??= `generated: inside ${name}/`;
    else if (!outer.shipped && isOutput(folder, parent)) outputRule ??= `build output: inside ${name}/`;
    return {
      placed,
      dataRule,
      outputRule,
      shipped: outer.shipped || (parent.name === "src" && /^(?:main|\w+Main)$/.test(name)),
      inSource: outer.inSource || /^(?:src|lib|app)$/i.test(name) || folder.isPythonPackage,
    };
  });
  return placementOf;
}
