// Most template engines run a template as generated code, so that a trace shows a file that is in no repository.
import { cleanPath } from "../names.ts";
import type { Frame } from "../report.ts";
import type { FrameSite } from "./format.ts";

type Source = (frame: Frame) => string | undefined;

const fromPath =
  (pattern: RegExp, rewrite = (name: string) => name): Source =>
  ({ path = "" }) => {
    const name = pattern.exec(path)?.[1];
    return name && rewrite(name);
  };

/** Jasper writes a character that Java does not allow as its code: `WEB_002dINF/cart_jsp` is `WEB-INF/cart.jsp`. */
function jspPath(mangled: string): string {
  return mangled
    .replace(/_([a-z]+)$/, ".$1")
    .replace(/_(00[\da-f]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Razor names a view's class after its path: `Views_Shared__Layout` is `Views/Shared/_Layout.cshtml`. */
function razorPath(className: string): string {
  const [, steps = className, extension = "cshtml"] = /^(.+)_(cshtml|razor)$/.exec(className) ?? [];
  return `${steps.replace(/_(_?)/g, "/$1")}.${extension}`;
}

/** Each gives the template behind a frame. The lines of the generated code are not the template's. */
const SOURCES: readonly Source[] = [
  fromPath(/(?:[\da-f]{40}(?:_\d+)?\.(?:file|extends)[._]|%%[\dA-F^]+%%)([^/]+?)(?:\.cache)?\.php$/), // Smarty
  fromPath(/([^/]+\.latte)--?[\da-f]+\.php$/, (name) => name.replaceAll("-", "/")),
  fromPath(/([^/]+\.volt)\.php$/, (name) => name.replace(/%%|_/g, "/")),
  fromPath(/^org\/apache\/jsp\/(?:tag\/web\/)?(.+_(?:jspx?|tagx?))\.java$/, jspPath),
  fromPath(/([^/]+\.(?:cshtml|razor))\.g\.cs$/),
  fromPath(/([^/]+_(?:cshtml|razor))\.g\.cs$/, razorPath),
  fromPath(/^(.+)\.template\.scala$/, (name) => `${name.replace("/html/", "/")}.scala.html`), // Twirl
  fromPath(/^(.+\.(?:mako|html|txt))\.py$/), // Mako
  fromPath(/^(.+_[a-z]+)\.generated\.py$/, (name) => name.replace(/_(?=[a-z]+$)/, ".")), // Tornado
  fromPath(/^(.+)_templ\.go$/, (name) => `${name}.templ`),
  ({ path, name = "" }) => {
    const view = /^(?:AspNetCore\w*|ASP)\.(?:_Page_)?((?:Areas|Views|Pages)_\w+)\./.exec(name)?.[1];
    return view && !path ? razorPath(view) : undefined;
  },
];

/** Blade and Twig name the generated file by a hash, and the template in their message. Blade keeps the lines. */
const HASHED = /\/(?:views|twig\/\w\w|cache\/\w\w)\/[\da-f]{32,64}\.php$/;

/** The frames with templates in the place of their generated code. `named` gives the one in the report's message. */
export function withTemplates(frames: readonly Frame[], named: () => FrameSite | undefined): Frame[] {
  const inTemplate = ({ start, end }: Frame, path: string, line?: number): Frame => ({
    start,
    end,
    path,
    line,
    through: "a compiled template",
  });
  // Further out, hashed files are the templates that include the named one.
  const hashed = frames.find(({ path = "" }) => HASHED.test(path));
  const { path: namedPath, line: namedLine } = (hashed && named()) ?? {};
  return frames.map((frame) => {
    if (frame === hashed && namedPath) return inTemplate(frame, cleanPath(namedPath), Number(namedLine) || frame.line);
    const path = SOURCES.map((sourceOf) => sourceOf(frame)).find(Boolean);
    return path ? inTemplate(frame, path) : frame;
  });
}
