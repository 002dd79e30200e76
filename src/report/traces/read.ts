// Stack traces and diagnostics, with one file for each format.
import type { Span } from "../../text/span.ts";
import type { Line } from "../lines.ts";
import { cleanPath } from "../names.ts";
import type { Frame, Trace, TraceRole } from "../report.ts";
import { beam } from "./beam.ts";
import { withTemplates } from "./compiled-templates.ts";
import { dart } from "./dart.ts";
import { debuggers } from "./debugger.ts";
import { diagnostic } from "./diagnostic.ts";
import { dotnet } from "./dotnet.ts";
import type { FrameSite, Stack, TraceFormat } from "./format.ts";
import { go } from "./go.ts";
import { haskell } from "./haskell.ts";
import { ipython } from "./ipython.ts";
import { javascript } from "./javascript.ts";
import { julia } from "./julia.ts";
import { jvm } from "./jvm.ts";
import { lua } from "./lua.ts";
import { native } from "./native.ts";
import { other } from "./other.ts";
import { perl } from "./perl.ts";
import { php } from "./php.ts";
import { powershell } from "./powershell.ts";
import { pytest } from "./pytest.ts";
import { faulthandler, python } from "./python.ts";
import { r } from "./r.ts";
import { rich } from "./rich.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { sanitizer } from "./sanitizer.ts";
import { sass } from "./sass.ts";
import { shell } from "./shell.ts";
import { template, templateInError } from "./template.ts";
import { tracker } from "./tracker.ts";
import { vim } from "./vim.ts";

/** A line belongs to the first format that reads it, so the looser ones come last. */
export const FORMATS: readonly TraceFormat[] = [
  python,
  faulthandler,
  ipython,
  rich,
  pytest,
  php,
  template,
  jvm,
  go,
  rust,
  sanitizer,
  debuggers,
  ruby,
  dotnet,
  javascript,
  native,
  dart,
  beam,
  lua,
  haskell,
  julia,
  r,
  powershell,
  vim,
  sass,
  other,
  tracker,
  perl,
  shell,
  diagnostic,
];

const ROLES: readonly TraceRole[] = ["cause", "effect", "bystander"];
const MAX_TRACES = 24;
const MAX_FRAMES = 100;
/** Further above its stack, a line that looks like a heading is more likely the reporter's. */
const MAX_HEADING_LINES = 3;

interface PrintedStack extends Stack {
  readonly places: FrameSite[];
  readonly spans: Span[];
}

/** Finds the traces among `lines`, which hold `text`, and marks their lines as log. */
export function readTraces(lines: readonly Line[], text: string): Trace[] {
  const namedTemplate = () => lines.map((line) => templateInError(line.text)).find(Boolean);
  const traces = FORMATS.filter(({ hint }) => hint.test(text)).flatMap((format) => {
    const stacks = findStacks(lines, format);
    const found = stacks.map((stack, position): Trace => {
      const next = stacks
        .slice(position + 1, position + MAX_TRACES)
        .find(({ heading }) => !format.aside?.test(heading));
      const [role, label] = format.judge(stack, next, position);
      return { format: format.name, role, label, frames: withTemplates(toFrames(stack, format), namedTemplate) };
    });
    // Of the wrappers, the nearest to the cause says most.
    const cause = found.findIndex(({ role }) => role === "cause");
    return [...found.splice(0, Math.max(cause, 0)).reverse(), ...found];
  });
  traces.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  const telling = traces.filter(({ frames }) => frames.length > 0);
  return distinct(telling, ({ frames }) => frames.map(frameKey).join()).slice(0, MAX_TRACES);
}

function findStacks(lines: readonly Line[], format: TraceFormat): PrintedStack[] {
  const stacks: PrintedStack[] = [];
  let headings: Line[] = [];
  let after = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    if (line.located || line.kind === "noise" || line.kind === "code") continue;
    const place = format.frame(line.text, lines, index);
    if (format.heading?.test(line.text)) headings.push(line);
    if (!place) continue;
    const apart = index - after > format.gap || line.block !== lines[after - 1]?.block;
    if (stacks.length === 0 || headings.length > 0 || apart || format.opens?.(line.text, lines[index - 1]!.text)) {
      stacks.push({ heading: headings.map(({ text }) => text).join("\n"), opening: line.text, places: [], spans: [] });
      const above = lines.slice(Math.max(1, index - MAX_HEADING_LINES), index);
      for (const near of above) if (headings.includes(near)) near.kind ??= "log";
    } else if (!format.listsCode) {
      for (const between of lines.slice(after, index)) between.kind ??= "log";
    }
    after = index + (place.height ?? 1);
    for (const own of lines.slice(index, after)) Object.assign(own, { kind: "log", located: true });
    const quoted = lines[after];
    if (place.source && quoted?.text === place.source) quoted.kind ??= "log";
    stacks.at(-1)!.places.push(place);
    stacks.at(-1)!.spans.push(place.inline ? cutOut(line, place) : { start: line.start, end: lines[after - 1]!.end });
    headings = [];
  }
  return stacks;
}

/** The span from a place's path to its line number. The rest of the line becomes its remark. */
function cutOut(line: Line, { path = "", line: number = "", tail = "" }: FrameSite): Span {
  const from = Math.max(0, line.text.indexOf(path));
  const at = line.text.indexOf(number, from + path.length);
  const to = at < 0 ? from + 1 : at + number.length + tail.length;
  line.remark = line.text.slice(0, from) + " ".repeat(to - from) + line.text.slice(to);
  return { start: line.start + from, end: line.start + to };
}

function toFrames(stack: PrintedStack, format: TraceFormat): Frame[] {
  const { places, spans } = stack;
  const frames = (format.mend?.(places, stack) ?? places).map(
    ({ path, name, line, column, source, isAnonymous, isInCell }, index): Frame => ({
      ...spans[Math.min(index, spans.length - 1)]!,
      path: path ? cleanPath(path) : undefined,
      name,
      line: Number(line) || undefined,
      column: Number(column) || undefined,
      source,
      isAnonymous,
      isInCell,
    }),
  );
  if (format.outermostFirst?.(stack)) frames.reverse();
  const named = frames.filter(({ path, name }) => path || name);
  return distinct(named, frameKey).slice(0, MAX_FRAMES);
}

function frameKey({ path, name, line, column }: Frame): string {
  return `${path}:${name}:${line}:${column}`;
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    return !seen.has(key) && seen.add(key);
  });
}
