/** What error trackers put for a project's folder. */
const PLACEHOLDER_ROOT = /^(?:\[PROJECT_ROOT\]|\/PROJECT_ROOT)\//;
/** webpack puts the loaders that a module went through before its path. */
const WEBPACK_LOADERS = /^.*!(?=\.\.?\/)/;

/** A printed path with `/`, and without URL scheme, host, query or a bundler's prefix. */
export function cleanPath(printed: string): string {
  return printed
    .replace(/\\+/g, "/")
    .replace(
      /^(?:webpack(?:-internal)?:\/\/[^/]*\/(?:\([\w-]+\)\/)?|file:\/\/(?:\/(?=[A-Z]:))?|[a-z][\w+-]+:\/\/[^/]*\/)/,
      "",
    )
    .replace(WEBPACK_LOADERS, "")
    .replace(PLACEHOLDER_ROOT, "")
    .replace(/^(?:\[GEM_ROOT\]|\/GEM_ROOT)/, "gems")
    .replace(/\?.*/, "")
    .replaceAll("%20", " ")
    .replace(/^(?:\.\/)+/, "");
}

/** Removes every bracketed group, nested ones included. */
export function withoutGroups(text: string, open: string, close: string): string {
  if (!text.includes(open)) return text;
  let [result, depth] = ["", 0];
  for (const character of text) {
    if (character === open) depth++;
    else if (character === close && depth > 0) depth--;
    else if (depth === 0) result += character;
  }
  return result;
}

/** Joins the steps of a qualified name, or gives nothing when none is left. */
export function dotted(steps: readonly (string | undefined)[]): string | undefined {
  return steps.filter(Boolean).join(".") || undefined;
}

/** Cython writes each module and class after its length: `__pyx_pf_4shop_5Store_2load`. */
function cythonName(mangled: string): string | undefined {
  const steps: string[] = [];
  for (let rest = mangled; ; ) {
    const digits = /^\d*/.exec(rest)![0];
    const end = digits.length + Number(digits);
    // A function has a counter before it, which can look like a length.
    if (Number(digits) === 0 || rest[end] !== "_" || rest.startsWith("1_"))
      return dotted([...steps, rest.slice(digits.length)]);
    steps.push(rest.slice(digits.length, end));
    rest = rest.slice(end + 1);
  }
}

/** A demangled symbol of C, C++, Rust, Swift, Objective-C or Cython as a dotted name. */
export function symbolName(symbol: string): string | undefined {
  const cython = /^__pyx_(?:p[fw]|f|gb)_(\w+)/.exec(symbol)?.[1];
  if (cython) return cythonName(cython);
  const objectiveC = /[-+]\[(\w+)(?:\(\w+\))? (\w+)/.exec(symbol);
  if (objectiveC) return dotted(objectiveC.slice(1));
  const [, operator] = /\boperator ?(\(\)|\[\]|[-+*/%^&|~!=<>]+)/.exec(symbol) ?? [];
  const unwrapped = symbol
    .replace(/\(anonymous namespace\)::|\[abi:\w+\]|^\S+`/g, "")
    .replace(/\boperator ?(?:\(\)|\[\]|[-+*/%^&|~!=<>]+)/, "operator")
    .replace(/^[\w:]*<impl (?:.*? for )?&?(?:mut )?([\w:]+)/, "$1<")
    .replace(/^<&?(?:mut |dyn )?([\w:]+)/, "$1<")
    .replaceAll("->", "");
  // What follows the first argument list is a lambda inside the function, or a qualifier.
  const qualified = withoutGroups(unwrapped, "<", ">").split("(", 1)[0]!.trim().split(/[ *&]/).at(-1)!;
  const steps = qualified
    .replace(/\.(?:isra|part|constprop|cold|llvm|lto_priv|[gs]etter|modify|didset|willset)\b.*|@.*/, "")
    .replace("__allocating_init", "init")
    .split(/::|\./)
    .filter((step) => /^~?[A-Za-z_$][\w$]*$/.test(step) && !/^h[\da-f]{16}$|^\$_\d+$/.test(step));
  return dotted(steps.map((step) => (step === "operator" && operator ? step + operator : step)));
}
