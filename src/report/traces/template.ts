import { alwaysCause, type FrameSite, inline, placeIn, type TraceFormat } from "./format.ts";

const ERRORS = [
  / in "(?:@\w+\/)?(?<path>[^"]+\.twig)" at line (?<line>\d+)/, // Twig
  /\(View: (?<path>[^()]+\.blade\.php)\)/, // Blade
  /in template "(?:file:)?(?<path>[^"]+)" +(?:on|at) line (?<line>\d+)/, // Smarty, FreeMarker
  /^In template (?<path>\S+), error at line (?<line>\d+)/, // Django
  /^Showing (?<path>\S+) where line #(?<line>\d+) raised/, // Rails
  /\(template: "(?<path>[^"[\]]+)" - line (?<line>\d+), col/, // Thymeleaf
  / at (?<path>\S+\.vm)\[line (?<line>\d+), column/, // Velocity
  /(?:processing|JSP page) \[?(?<path>[^\s[\]]+\.(?:jsp[xf]?|tag))\]? at line \[?(?<line>\d+)/, // Jasper
  /\btemplate: (?<path>[^\s:]+):(?<line>\d+)(?::\d+)?: /, // Go, Helm, Hugo
  /Liquid (?:syntax )?error \((?<path>\S+) line (?<line>\d+)\)/,
  /\((?<path>[^\s()]+)\) \[Line (?<line>\d+), Column/, // Nunjucks
  /Error: (?<path>\S+\.(?:ejs|pug|jade)):(?<line>\d+)/,
];

/** The template that an engine's message names. */
export function templateInError(text: string): FrameSite | undefined {
  return placeIn(text, ...ERRORS);
}

export const template: TraceFormat = {
  name: "template",
  hint: /[Ll]ine [#[]?\d|\(View: |template: |\.(?:ejs|pug|jade):\d/,
  gap: -1,
  frame: (text) => inline(templateInError(text)),
  judge: alwaysCause("the template's error"),
};
