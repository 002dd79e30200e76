import { quietly } from "../../base/errors.ts";

const GRADLE_NAME = /\b(?:archives(?:Base)?Name|artifactId)(?: *= *|\.set\(| )["']([\w.-]+)["']/;

/** Where each manifest that is not JSON declares its name, by the ending of its path. */
const DECLARATIONS: readonly (readonly [ending: string, declaration: RegExp])[] = [
  ["Project.toml", /^name *= *"([^"]+)/m],
  [".toml", /^\[(?:package|project|tool\.poetry)\]\s*\n(?:[^[\n].*\n|\n)*?name *= *["']([^"']+)/m],
  ["pom.xml", /<artifactId>\s*([^<\s]+)/],
  ["go.mod", /^module +"?([^\s"]+)/m],
  ["pubspec.yaml", /^name: *["']?([\w-]+)/m],
  ["setup.cfg", /^name *= *(\S+)/m],
  ["setup.py", /\bname *= *["']([^"']+)/],
  ["mix.exs", /\bapp: :(\w+)/],
  [".gradle", GRADLE_NAME],
  [".gradle.kts", GRADLE_NAME],
  ["Package.swift", /\bPackage\(\s*name: *"([^"]+)/],
  [".cabal", /^name: *(\S+)/im],
  ["spec", /\.name *= *["']([^"']+)/],
  ["proj", /<(?:PackageId|AssemblyName)>([^<$]+)</],
];

/** The name under which users know a manifest's package. */
export function packageName(text: string, path: string): string | undefined {
  if (path.endsWith(".json")) {
    const name = quietly(() => JSON.parse(text).name);
    return typeof name === "string" ? name : undefined;
  }
  const [, declaration] = DECLARATIONS.find(([ending]) => path.endsWith(ending))!;
  const own = text.replaceAll("\r", "").replace(/<parent>[\s\S]{0,2000}?<\/parent>/, "");
  // A .NET project is called like its file unless it says otherwise.
  return declaration.exec(own)?.[1] ?? /([^/]+)\.[cf]sproj$/.exec(path)?.[1];
}
