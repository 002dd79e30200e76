import { lex } from "./python-statements.ts";

const TYPE =
  /^(?:c(?:p|type)?def\s+(?:\w+\s+){0,2}?(?:class|cppclass|struct|union|enum(?:\s+class)?|fused)|cppclass|struct|union|enum)\s+(?:\w+\.)*(\w+)\s*(\([^)]*\))?/;
/** The name is the first word before a bracket. A result type such as `(int, int)` or `double[:, ::1]` has none. */
const FUNCTION = /^(?:c?p?def|async\s+def)\b[^="'#]{0,200}?\b(?!inline\b|c?p?def\b)(\w+)\s*(?:\[[\w\s,]*\]\s*)?\(/;
const BLOCK = /^(?:cdef|IF|ELIF|ELSE|for\s+\w+\s+from)\b/;
/** `cdef int[3] limits = …` and `DEF LIMIT = …`. */
const TYPED_VALUE = /^(?:cdef|DEF)\s[^=(\n]{0,200}?(?=\b\w+\s*=)/;

/** Where the colon stands that ends a block's head, or -1. */
function colonOf(statement: string): number {
  let depth = 0;
  for (const { 0: token, index } of statement.matchAll(/"[^"\n]*"|'[^'\n]*'|#.*|[()[\]{}:]/g)) {
    if (token === ":" && depth === 0) return index;
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
  }
  return -1;
}

const lineBreaksOf = (text: string) => text.replace(/[^\n]+/g, "");

function asPython(statement: string): string {
  if (/^(?:from\s+\S+\s+)?cimport\b/.test(statement)) return statement.replace(/\bcimport\b/, "import");
  const included = /^include\s+["']([\w/]+)\.pxi["']/.exec(statement)?.[1];
  if (included) return `from .${included.replaceAll("/", ".")} import *`;
  const colon = /^(?:c|def|async|IF|EL|for|property|struct|union|enum)/.test(statement) ? colonOf(statement) : -1;
  if (colon < 0) return statement.replace(TYPED_VALUE, "");

  const [head, body] = [statement.slice(0, colon), statement.slice(colon)];
  const [, type, bases = "()"] = TYPE.exec(head) ?? [];
  if (type) return `class ${type}(${bases.slice(1, -1).replaceAll("\n", " ")}${lineBreaksOf(head)})${body}`;
  const name = FUNCTION.exec(head)?.[1] ?? /^property\s+(\w+)\s*$/.exec(head)?.[1];
  if (name) return `def ${name}(${lineBreaksOf(head)})${body}`;
  return BLOCK.test(head) ? `if (_${lineBreaksOf(head)})${body}` : statement;
}

/** Rewrites Cython's heads and imports as Python's, line for line. No grammar reads what lies between them. */
export function cythonAsPython(source: string): string {
  let text = "";
  let at = 0;
  for (const { start, end } of lex(source).statements) {
    text += source.slice(at, start) + asPython(source.slice(start, end));
    at = end;
  }
  return text + source.slice(at);
}
