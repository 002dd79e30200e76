import { extensionOf, languageOf, mayBeScript } from "./languages.ts";

/** What a file's name says about it, wherever it lies. */
export type FileKind = "code" | "prose" | "data" | "other";

const words = (list: string) => list.trim().split(/\s+/);
const table = <T>(entries: [T, string][]) =>
  new Map(entries.flatMap(([value, list]) => words(list).map((word) => [word, value] as const)));

/** By extension, beyond the languages that are parsed. */
const KINDS = table<FileKind>([
  [
    "code",
    `coffee groovy clj cljs cljc pl pm lhs mli fs fsx fsi vb erl hrl elm nim cr d v sv vhd vhdl sol f f77 f90 f95 f03 for pas adb ads asm s
     fish bat cmd tcl awk sql lisp el scm rkt vim y l yy ll g4 pegjs jq glsl hlsl wgsl vert frag cl
     metal inc phtml res gd hx purs gleam mojo`,
  ],
  ["prose", "md mdx markdown rst adoc asciidoc txt rdoc pod org tex texi textile man 1 2 3 5 7 8"],
  ["data", "json json5 xml yaml yml html htm"],
]);

/** Why files with an extension are left out. */
export const EXCLUDED_EXTENSIONS = table([
  ["an image", "png jpg jpeg gif bmp ico icns webp avif tif tiff svg svgz psd ai eps xcf heic exr ppm pgm"],
  [
    "a binary file",
    `pdf doc docx xls xlsx ppt pptx odt ods zip gz tgz bz2 xz zst lz4 br 7z rar tar jar war aar apk whl egg gem nupkg
     deb rpm dmg iso exe dll so dylib a o obj lib pdb class pyc pyo pyd wasm node bin ttf otf woff woff2 eot mp3 mp4
     wav ogg flac avi mov webm mkv swf glb ds_store`,
  ],
  [
    "bulk data",
    `csv tsv jsonl ndjson dat data log parquet arrow avro orc feather npy npz pkl pickle h5 hdf5 nc mat fits db sqlite
     sqlite3 onnx pt pth safetensors ckpt geojson topojson shp dbf shx gpx kml pbf arff har afm`,
  ],
  ["a snapshot of test output", "snap ambr golden"],
  ["a translation catalogue", "po pot mo xlf xliff qm"],
  ["a lock file", "lock lockb lockfile"],
  ["generated: a source map", "map"],
  ["secret: a key or certificate", "pem key p8 p12 pfx ppk jks keystore snk crt cer der gpg kdbx tfstate"],
]);

/** Why files with a name, in lower case, are left out. */
export const EXCLUDED_NAMES = table([
  ["a lock file", "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json go.sum go.work.sum"],
  ["secret: a private key", "id_rsa id_dsa id_ecdsa id_ed25519"],
  ["secret: credentials", ".netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials credentials"],
  ["secret: by its name", ".dockercfg .s3cfg .vault-token kubeconfig"],
]);

/** Each pattern is tried on the file's name. */
export const EXCLUDED_PATTERNS: readonly (readonly [RegExp, string])[] = [
  [/^\.(?:env(?:rc)?|flaskenv|dev\.vars)(?:$|[._-])|\.(?:env|tfvars)$/i, "secret: an environment file"],
  // Whatever their keys are called, all their values are secret.
  [
    /^\.?(?:secrets|credentials)(?:\.[\w-]+)*\.(?:json|toml|ya?ml|ini|properties|cfg|conf|txt)$/i,
    "secret: by its name",
  ],
  [/[.-]min\.(?:[cm]?js|css)$|\.bundle\.js$/, "minified: by its name"],
];

export const GENERATED_NAMES =
  /_pb2(?:_grpc)?\.pyi?$|\.pb(?:\.gw)?\.(?:go|cc|h)$|_pb\.(?:js|d\.ts|rb)$|\.(?:[Dd]esigner|g|g\.i)\.cs$|\.(?:g|freezed|pb\w*)\.dart$|\.pb\.swift$|\.generated\.|^zz_generated/;

const PROSE_NAMES =
  /^(?:readme|changelog|changes|history|news|licen[cs]e|copying|notice|authors|contributors|contributing|todo|thanks)(?:$|[-_])/i;

/** Build scripts and configuration, though written in a programming language or named like prose. */
const BUILD_NAMES =
  /^(?:CMakeLists\.txt|(?:requirements|constraints)[\w.-]*\.txt|(?:[Gg]ulp|[Gg]runt)file\.\w+|\.\w+rc\.[cm]?js|(?:webpack|rollup|vite|vitest|jest|babel|karma|eslint|prettier|postcss|tailwind|playwright)\.conf(?:ig)?\.[\w.]+)$|\.gradle\.kts$|\.gemspec$|^(?:Package\.swift|mix\.exs|\.formatter\.exs|build\.zig|ltmain\.sh)$/;

/** No script has such a name, or else a build tool wrote it. */
const NO_SCRIPT_NAMES =
  /^[A-Z]\w*file$|^\.git|^(?:Kconfig|Kbuild|BUILD|OWNERS|gradlew|mvnw|configure|compile|depcomp|install-sh|missing|test-driver|ylwrap)$/;

/** Files that make their folder the top of a package, module or project. */
export const MANIFEST_NAMES =
  /^(?:(?:package|composer)\.json|(?:Cargo|pyproject)\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|mix\.exs|Package\.swift|pubspec\.yaml|build\.sbt)$|\.(?:cs|fs|vb|vcx)proj$/;

/** Names that mark a test wherever the file lies. */
export const TEST_NAMES =
  /\.(?:tests?|spec|test-d|cy|e2e|e2e-spec)\.[cm]?[jt]sx?$|_test\.(?:go|exs|dart)$|[._-]unittest\.(?:cc|cpp|cxx|c|[jt]s)$|\.bats$|\.Tests\.ps1$|^conftest\.py$|^tests?\.rs$|^test\.[cm]?[jt]s$/;

/** Names that real code has too, such as a `test_results.py`, a `LabTest.php` or a `pod_spec.rb`. */
export const LIKELY_TEST_NAMES =
  /^test_.*\.(?:py|pyx|rb|c|cc|cpp|lua|sh)$|[._-]tests?\.(?:py|rs|rb|c|cc|cpp|cxx|lua|sh|[cm]?[jt]sx?)$|[_-]spec\.(?:rb|lua|[cm]?[jt]sx?)$|^tests\.py$|[a-z\d](?:Tests?|Specs?|IT)\.(?:java|kt|scala|groovy|cs|fs|php|swift|m|hs|js)$/;

/** Mocks, fixtures and other code that only tests use. */
export const TEST_HELPER_NAMES =
  /^(?:test[_-]?(?:utils?|helpers?|setup)|setup[_-]?tests?|(?:jest|vitest)[.-]setup)\.(?:go|rs|cc|cpp|[cm]?[jt]sx?)$|\.(?:mocks?|fixtures?)\.[jt]sx?$|^(?:mock|fake)_.*\.go$|_(?:mocks?|fixtures)\.go$|_test_(?:utils?|helpers?)\.(?!p[yx])\w+$/i;

/** Inside the source tree, these help a library's users with their own tests. */
export const TEST_LIBRARY_NAMES = /^test_(?:helpers?|client|case|runner)\.\w+$/;

/** Stories, which show a component, and benchmarks. */
export const EXAMPLE_NAMES = /\.(?:stor(?:y|ies)|bench(?:mark)?)\.(?:[cm]?[jt]sx?|svelte|vue)$/;

/** In a programming language, and neither a build script nor configuration. */
export function isCode(name: string): boolean {
  return kindOf(name) === "code";
}

/** A manifest, a build script, or a file such as `Makefile` or `Dockerfile`. */
export function isBuildFile(name: string): boolean {
  return MANIFEST_NAMES.test(name) || BUILD_NAMES.test(name) || NO_SCRIPT_NAMES.test(name);
}

export function kindOf(name: string): FileKind {
  if (BUILD_NAMES.test(name)) return "other";
  if (languageOf(name)) return "code";
  return KINDS.get(extensionOf(name)) ?? (PROSE_NAMES.test(name) ? "prose" : "other");
}

/** Whether only a `#!` line can tell if a file is a program. */
export function needsShebang(name: string): boolean {
  return mayBeScript(name) && !NO_SCRIPT_NAMES.test(name) && kindOf(name) !== "code";
}
