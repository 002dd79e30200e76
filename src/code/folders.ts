import type { Classification } from "./classification.ts";

/** What a folder says about the files in it. */
export interface Folder {
  /** The role that it gives to code. */
  readonly placed?: Classification;
  /** Why data files in it are left out. */
  readonly dataRule?: string;
  /** Inside a source set whose folders are package names, so that `test` and `example` mean nothing. */
  readonly shipped?: boolean;
  /** Inside `src/`, `lib/` or a Python package, where `build` and `examples` are ordinary modules. */
  readonly inSource?: boolean;
}

const INSTALLED = /^(?:node_modules|bower_components|jspm_packages|site-packages|\.venv|\.yarn|Pods)$/;
const CACHES = /^(?:__pycache__|\.(?:git|hg|svn|tox|nox|next|nuxt|gradle|\w+_cache)|CMakeFiles|.*\.egg-info)$/;
const VENDORED = /^(?:_?vendor(?:ed)?|third[_-]?party|3rd[_-]?party)$/i;
const MAYBE_VENDORED = /^(?:deps|dependencies|extern|externals?)$/;
const OUTPUT = /^(?:dist|_build|_site|htmlcov)$/;
const TESTS =
  /^(?:tests?|testsuite|unit_?tests?|__(?:tests?|mocks|fixtures)__|testdata|test[_-](?:data|fixtures)|(?:integration|e2e|functional)[_-]tests?)$/i;
/** Only outside the source tree; inside it, these are ordinary words. */
const OUTER_TESTS = /^(?:specs?|e2e|cypress|fixtures|fuzz(?:ing)?|.*-tests|tests?-.*)$/;
const SOURCE_SET_TESTS = /^(?:\w*Test|testFixtures|it)$/;
const EXAMPLES =
  /^_?(?:examples?|samples?|demos?|bench|benches|benchmarks?|asv_bench|tutorials?|docs?|docs_src|documentation|galler(?:y|ies))$/i;
const TRANSLATIONS = /^_?(?:locales?|i18n|l10n|translations?)$/;
const FIXTURES = /^(?:_*fixtures?_*|test[_-]?data|data|_*snapshots_*|baselines?)$/;

/** Why a folder of this name is left out wherever it lies. */
export function certainlyExcludedFolder(name: string): string | undefined {
  if (INSTALLED.test(name)) return `vendored: inside ${name}/`;
  return CACHES.test(name) ? `build output: inside ${name}/` : undefined;
}

/** The few facts about a listing that the rules ask for. */
function survey(paths: readonly string[]) {
  const packages = new Set<string>();
  const buildRoots = new Set<string>();
  const outputs = new Set<string>();
  let hasOuterTests = false;
  for (const path of paths) {
    const slash = path.lastIndexOf("/") + 1;
    if (path.endsWith("/__init__.py")) packages.add(path.slice(0, slash));
    else if (path.endsWith("CMakeCache.txt") || path.endsWith("pyvenv.cfg") || path.endsWith("CACHEDIR.TAG")) {
      outputs.add(path.slice(0, slash));
    } else if (path.endsWith("pom.xml") || path.endsWith("Cargo.toml")) outputs.add(`${path.slice(0, slash)}target/`);
    else if (path.endsWith(".csproj")) outputs.add(`${path.slice(0, slash)}obj/`);
    else if (path.endsWith("setup.py") || path.endsWith("pyproject.toml"))
      outputs.add(`${path.slice(0, slash)}build/lib/`);
    else if (path.endsWith("package.json")) buildRoots.add(path.slice(0, slash));
    hasOuterTests ||= path.startsWith("tests/") || path.startsWith("test/") || path.startsWith("testing/");
  }
  return { packages, buildRoots, outputs, hasOuterTests };
}

/** Classifies folders, given with their last slash, and each only once. */
export function folderClassifier(paths: readonly string[]): (path: string) => Folder {
  const { packages, buildRoots, outputs, hasOuterTests } = survey(paths);
  const known = new Map<string, Folder>([["", {}]]);

  function exclusion(parentPath: string, name: string, parent: Folder): string | undefined {
    const certain = certainlyExcludedFolder(name);
    if (certain || parent.shipped) return certain;
    if (VENDORED.test(name) || (parentPath === "" && MAYBE_VENDORED.test(name) && !packages.has(`${name}/`))) {
      return `vendored: inside ${name}/`;
    }
    const isOutput = OUTPUT.test(name) && (parentPath === "" || buildRoots.has(parentPath) || name !== "dist");
    if (outputs.has(`${parentPath + name}/`) || (isOutput && !packages.has(`${parentPath + name}/`))) {
      return `build output: inside ${name}/`;
    }
    return name === "__generated__" ? `generated: inside ${name}/` : undefined;
  }

  function holdsTests(parentPath: string, name: string, parent: Folder): boolean {
    // A package's `test` module is a library for its users when the project keeps its own tests elsewhere.
    if (name === "test" && hasOuterTests && packages.has(parentPath)) return false;
    if (name === "testing") return parentPath === "";
    if (TESTS.test(name) || /\.\w*Tests?$/.test(name)) return true;
    return parent.inSource ? parentPath.endsWith("src/") && SOURCE_SET_TESTS.test(name) : OUTER_TESTS.test(name);
  }

  function classify(parentPath: string, name: string, parent: Folder): Folder {
    if (parent.placed?.role === "excluded") return parent;
    const rule = exclusion(parentPath, name, parent);
    if (rule) return { placed: { role: "excluded", rule } };
    let { placed, dataRule } = parent;
    if (!parent.shipped && placed?.role !== "test") {
      if (holdsTests(parentPath, name, parent)) placed = { role: "test", rule: `a test: inside ${name}/` };
      else if (!parent.inSource && EXAMPLES.test(name))
        placed = { role: "example", rule: `an example: inside ${name}/` };
    }
    if (TRANSLATIONS.test(name)) dataRule = `a translation catalogue: inside ${name}/`;
    else if (placed?.role === "test" && FIXTURES.test(name)) dataRule = `test data: inside ${name}/`;
    return {
      placed,
      dataRule,
      shipped: parent.shipped || (parentPath.endsWith("src/") && /^(?:main|\w+Main)$/.test(name)),
      inSource: parent.inSource || /^(?:src|lib)$/i.test(name) || packages.has(`${parentPath + name}/`),
    };
  }

  return function folderAt(path: string): Folder {
    let folder = known.get(path);
    if (!folder) {
      const parentPath = path.length > 1 ? path.slice(0, path.lastIndexOf("/", path.length - 2) + 1) : "";
      folder = classify(parentPath, path.slice(parentPath.length, -1), folderAt(parentPath));
      known.set(path, folder);
    }
    return folder;
  };
}
