import { dotted } from "../names.ts";
import { judgeChain, type TraceFormat } from "./format.ts";

const FRAME =
  /^(?:at +)?(?:[\w.@-]*\/){0,2}([\w$.]+)(?:\/[\dx][\da-fx]*)?\.([\w$<>-]+|(?<=\.)[\w$ ]+)(?: \+ \d+)? ?\((?:([\w$ .-]+\.(?:java|kts?|scala|groovy|clj|aj))(?::(-?\d+))?|Native Method|Unknown Source(?::\d+)?|SourceFile(?::\d+)?|<generated>)(?:\(Compiled Code\))?\)/;
/** Methods through which the compiler runs a closure or coroutine; the class's name then holds the function's. */
const CLOSURE_ENTRY = /^(?:invoke|invokeSuspend|apply(?:OrElse|\$mc.*)?|doCall)$/;

/** The compiler numbers the classes that have no name. */
const ANONYMOUS_CLASS = /\$\d+$/;

function jvmName(qualifiedClass: string, method: string): string | undefined {
  const [outer = "", ...nested] = qualifiedClass.replace(/\$\$(?!anonfun).*|\$\$anonfun/g, "").split("$");
  const anonymous = nested.findIndex((step) => /^\d/.test(step));
  const named = (anonymous < 0 ? nested : nested.slice(0, anonymous)).filter((step) => step && step !== "Companion");
  const owner = [outer.replace(/\.[A-Z]\w*Kt$|^[A-Z]\w*Kt$/, ""), ...named];
  if (anonymous > 0 && CLOSURE_ENTRY.test(method)) return dotted(owner);
  if (/^access\$/.test(method)) return dotted(owner);
  const own = method.replace(/^(?:lambda\$|\$anonfun\$)/, "").split(/[$-]/, 1)[0]!;
  if (own === "<init>" || own === "new") return dotted([...owner, owner.join(".").split(".").at(-1)]);
  return dotted([...owner, /^(?:<clinit>|static|null)$/.test(own) ? undefined : own]);
}

const SUPPRESSED = /^Suppressed/;
const judgeCause = judgeChain(/^Caused by/m, "the last 'Caused by'");

export const jvm: TraceFormat = {
  name: "jvm",
  hint: /\.(?:java|kts?|scala|groovy|clj|aj)[:)]|\((?:Unknown Source|Native Method|SourceFile)/,
  heading:
    /^(?:Caused by|Suppressed):|^Exception in thread|^"[^"]+" .*(?:prio|tid)=|^[\w$.]+(?:Exception|Error)(?::|$)|Thread\.State/,
  aside: SUPPRESSED,
  gap: 2,
  frame(text) {
    const match = FRAME.exec(text);
    if (!match) return undefined;
    const [, owner = "", method = "", file, line] = match;
    const path = file && [...owner.split(".").slice(0, -1), file.replaceAll(" ", "")].join("/");
    const name = jvmName(owner, method);
    const isAnonymous = ANONYMOUS_CLASS.test(owner) && name?.endsWith(`.${method}`);
    return { path, name, line: line?.startsWith("-") ? undefined : line, isAnonymous };
  },
  judge(stack, next, position) {
    if (SUPPRESSED.test(stack.heading)) return ["bystander", "a suppressed exception's trace"];
    if (/WAITING|Object\.wait|waiting on/.test(stack.heading)) return ["bystander", "a waiting thread's stack"];
    return judgeCause(stack, next, position);
  },
};
