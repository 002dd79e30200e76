// Copies the grammars' .wasm files out of their npm packages, which are too large to depend on.
// Needs npm and tar. Afterwards raise EXTRACTOR_VERSION in src/code/languages.ts.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** For each package, our name of each grammar and the name that it has there. */
const PACKAGES = {
  "tree-sitter-c@0.24.1": { c: "c" },
  "tree-sitter-cpp@0.23.4": { cpp: "cpp" },
  "tree-sitter-c-sharp@0.24.0": { csharp: "c_sharp" },
  "tree-sitter-go@0.25.0": { go: "go" },
  "tree-sitter-java@0.23.5": { java: "java" },
  "tree-sitter-javascript@0.25.0": { javascript: "javascript" },
  "@tree-sitter-grammars/tree-sitter-kotlin@1.1.0": { kotlin: "kotlin" },
  "tree-sitter-php@0.24.2": { php: "php" },
  // Only the tests use it, as the reference for our own reader.
  "tree-sitter-python@0.25.0": { python: "python" },
  "tree-sitter-ruby@0.23.1": { ruby: "ruby" },
  "tree-sitter-rust@0.24.0": { rust: "rust" },
  "tree-sitter-typescript@0.23.2": { typescript: "typescript", tsx: "tsx" },
  "tree-sitter-bash@0.25.1": { shell: "bash" },
  "tree-sitter-elixir@0.3.5": { elixir: "elixir" },
  "@tree-sitter-grammars/tree-sitter-lua@0.4.1": { lua: "lua" },
  "tree-sitter-scala@0.24.0": { scala: "scala" },
  "tree-sitter-haskell@0.23.1": { haskell: "haskell" },
  "tree-sitter-julia@0.23.1": { julia: "julia" },
  "tree-sitter-objc@3.0.2": { objc: "objc" },
  "tree-sitter-ocaml@0.24.2": { ocaml: "ocaml" },
  "tree-sitter-powershell@0.26.4": { powershell: "powershell" },
  "@eagleoutice/tree-sitter-r@1.1.2": { r: "r" },
  "@tree-sitter-grammars/tree-sitter-zig@1.1.2": { zig: "zig" },
  "@repomix/tree-sitter-wasms@0.1.17": { swift: "swift", dart: "dart" },
};

/** Some grammars come compiled only in a collection, which lacks their licences. These packages hold them. */
const SOURCES = ["tree-sitter-swift@0.7.1", "@sengac/tree-sitter-dart@1.1.6"];

const target = join(import.meta.dirname, "..", "grammars");
const cwd = mkdtempSync(join(tmpdir(), "wherefix-grammars-"));
const manifest = {};
const licences = [];

/** Fetches a package, notes its licence, and gives a reader of its files by name. */
function unpack(source) {
  // On Windows npm is a batch file, which only a shell can start.
  const archive = execSync(`npm pack --silent ${source}`, { cwd, encoding: "utf8" }).trim();
  const tar = (...words) => execFileSync("tar", words, { cwd, maxBuffer: 1 << 26 });
  const paths = tar("-tzf", archive).toString().trim().split(/\r?\n/);
  const read = (path) => tar("-xzOf", archive, path);
  const terms = paths.filter((path) => /^package\/(?:LICENSE|NOTICE)/.test(path)).sort();
  licences.push(`## ${source}\n\n${terms.map((path) => read(path).toString().trim()).join("\n\n")}\n`);
  return (name) => read(paths.find((path) => path.endsWith(`/${name}`)));
}

try {
  for (const [source, grammars] of Object.entries(PACKAGES)) {
    const read = unpack(source);
    for (const [ours, theirs] of Object.entries(grammars)) {
      const bytes = read(`tree-sitter-${theirs}.wasm`);
      writeFileSync(join(target, `${ours}.wasm`), bytes);
      manifest[`${ours}.wasm`] = { package: source, sha256: createHash("sha256").update(bytes).digest("hex") };
    }
  }
  for (const source of SOURCES) unpack(source);
} finally {
  rmSync(cwd, { recursive: true });
}
writeFileSync(join(target, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
writeFileSync(join(target, "LICENSES.md"), `# Licences of the grammars\n\n${licences.join("\n")}`);
