// Names, modules and literals from the text that a tag query captures, in the spellings of all its languages.
import { lastName } from "../text/names.ts";
import { unquoted } from "./literals.ts";
import { relativeModule } from "./names.ts";

/** The steps of a name such as `M.list:add` or `handlers["on save"]`. */
export function stepsOfName(text: string): string[] {
  const [, path = text, key] = /^([\w.]*)\[\s*(.+?)\s*\]$/s.exec(text) ?? [];
  // A name may be in quotes, an operator in brackets, and a type may have arguments.
  const bare = path.replace(/^["'`]|["'`]$|(?<=\w)<.*>$/gs, "").replace(/(?<=^|\.):?\((.+)\)$/s, "$1");
  const steps = bare.split(/(?<=\w)(?:\.:?(?=.)|:(?=\w))/);
  if (key) steps.push(unquoted(key).replaceAll(".", "_") || lastName(key));
  return steps.filter(Boolean);
}

/** `Shop.HTTPClient` lies in `shop/http_client`. */
export const snakeCase = (name: string) =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

/** A path after a variable or a scheme, as in `"$ROOT/lib/log.sh"` or `package:shop/cart.dart`, has no known start. */
export function moduleOfFile(text: string): string {
  const path = text.replace(/["']/g, "").replaceAll("\\", "/");
  const rest = path.replace(/^(?:.*[$`~][^/]*\/?|\w+:|\/)/s, "").replace(/^(?:\.\.?\/)+/, "");
  return /[$`~:]|^\//.test(path) ? rest : relativeModule(path);
}

/** Lua's `[[text]]` and Elixir's `~s(text)`. */
const BRACKETED = /^\[(=*)\[(?<long>.*)\]\1\]$|^~\w+[([{<|/](?<sigil>.*)[)\]}>|/]\w*$/s;
/** Where Dart goes on with a literal in the next quotes. */
const ADJACENT = /(?<!^|\\)["']\s*\n\s*r?["'](?!$)/g;

/** A literal without its quotes. */
export function stringValue(text: string): string {
  const groups = BRACKETED.exec(text)?.groups;
  // Swift's `#"text"#` is raw, as Rust's `r#"text"#` is.
  return groups?.long ?? groups?.sigil ?? unquoted(text.replace(/^~/, "").replace(/^#/, "r#").replace(ADJACENT, ""));
}
