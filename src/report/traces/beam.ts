import { dotted } from "../names.ts";
import { alwaysCause, type FrameSite, placeIn, type TraceFormat } from "./format.ts";

const ELIXIR =
  /^(?:\([\w .-]+\) )?(?<path>\S+\.(?:exs?|erl|[hl]?eex)):(?<line>\d+): (?:(?:anonymous fn\/\d+ in )?:?(?<name>\w+\.[\w.]+[?!]?)(?:\/\d+$|\()|\((?:module|file|test)\)$|\w[\w.]*\."[^"]+"\/\d+$)/;
const ERLANG_SHELL =
  /^in (?:function|call from) +(?<name>\w+:[\w'/-]+?)(?:\/\d+|\(.*\)) \((?<path>[^\s,:]+)(?:, line |:)(?<line>\d+)\)$/;
/** A crash report prints its stack as a term: `{module,function,arguments,[{file,"x.erl"},{line,9}]}`. */
const TERM_PLACE = /\{file,"(?<path>[^"]+)"\}, ?\{line,(?<line>\d+)\}/;
const TERM_FUNCTION = /\{(\w+),([\w'/-]+),(?=\d|\[|$)/;

/** A closure is called `'-load/1-fun-0-'`. */
function erlangName(module: string | undefined, printed = ""): string | undefined {
  return dotted([module, /\w+/.exec(printed)?.[0]]);
}

function termFrame(text: string, previous = ""): FrameSite | undefined {
  const place = placeIn(text, TERM_PLACE);
  if (!place) return undefined;
  const [, module, name] = TERM_FUNCTION.exec(text) ?? TERM_FUNCTION.exec(previous) ?? [];
  return { ...place, name: erlangName(module, name) };
}

/** Elixir and Erlang. */
export const beam: TraceFormat = {
  name: "beam",
  hint: /\.(?:exs?|[hl]?eex):\d|\.erl[:,"]/,
  heading: /^\*\* (?:\(|exception )/,
  gap: 3,
  frame(text, lines, index) {
    const shell = placeIn(text, ERLANG_SHELL);
    if (!shell) return placeIn(text, ELIXIR) ?? termFrame(text, lines[index - 1]?.text);
    const [module, name] = shell.name!.split(":");
    return { ...shell, name: erlangName(module, name) };
  },
  judge: alwaysCause("the stack trace"),
};
