import { alwaysCause, type FrameSite, placeIn, type TraceFormat } from "./format.ts";

/** The whole stack is one line, as in `script x.vim[3]..function shop#load[2]..<SNR>9_read`. */
const STACK = /^Error (?:detected while processing|in) (?=.*(?:function |\.vim))(?<name>.+):$/;
const LINE = /^line +(?<line>\d+):$/;
const STEP = /^(?:function |script )?(?<name>.+?)(?:\[(?<line>\d+)\])?$/;

function frameOf(step: string, lastLine: string | undefined): FrameSite {
  const { name = "", line = lastLine } = placeIn(step, STEP) ?? {};
  if (/[/\\]|\.vim$/.test(name)) return { path: name, line };
  // A function's lines are counted from its own start, and so say nothing about its file.
  const own = /^(?:<SNR>\d+_)?([A-Za-z][\w#]*)$/.exec(name)?.[1];
  const folders = own?.split("#").slice(0, -1) ?? [];
  return {
    name: own?.replaceAll("#", "."),
    path: folders.length > 0 ? `autoload/${folders.join("/")}.vim` : undefined,
  };
}

export const vim: TraceFormat = {
  name: "vim",
  hint: /Error (?:detected while processing|in function) /,
  gap: -1,
  outermostFirst: () => true,
  frame(text, lines, index) {
    const stack = placeIn(text, STACK);
    const line = stack && placeIn(lines[index + 1]?.text, LINE);
    return line ? { ...stack, ...line, height: 2 } : stack;
  },
  mend: ([stack]) => stack!.name!.split(/\.\.(?![/\\])/).map((step) => frameOf(step, stack!.line)),
  judge: alwaysCause("the error's stack"),
};
