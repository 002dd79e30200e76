// The packages of a monorepo that a report names, by what their manifests declare or by their folders.
import { oncePer, remember } from "../../base/memo.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { ResourceSummary } from "../../index/resources.ts";
import type { PartKind, Report } from "../../report/report.ts";
import { folderOf } from "../../text/names.ts";
import type { Span } from "../../text/span.ts";
import { termsOf } from "../../text/terms.ts";

/** A name with its scope, group or path: `@shop/cart`, `org.shop:shop-cart:1.2`, `example.com/shop/cart/v2`. */
const ADDRESS = /(?<![\w.-])@?[A-Za-z][\w.-]{0,100}(?:[/\\:]@?[\w.-]{1,100}){0,12}/g;
const VERSION_ENDING = /(?:[-_]v?\d+\.\d.*|[.-]+)$/;
/** The folders in which projects keep their packages. */
const PACKAGE_FOLDERS = /(?:^|\/)(?:packages|crates|modules|plugins|apps|libs|services|extensions)\/$/;
const MAX_NAMES = 2000;
/** In characters. The noise of a long log can be megabytes. */
const MAX_PART = 20_000;
const MAX_STEPS = 8;
/** A name of more folders than this is a convention, such as `test-utils`. */
const MAX_FOLDERS = 3;

export interface NamedPackage extends Span {
  /** From the root, ending in `/`. */
  readonly folder: string;
  /** Lists of versions are noise, and often all that says which package is used. */
  readonly part: PartKind;
}

/** Cargo and Python take a hyphen and an underscore for the same. */
const normalised = (name: string) => name.toLowerCase().replaceAll("_", "-");

/** The folders under each name that manifests give. A project's root is no package within it. */
const declaredIn = oncePer((summaries: readonly ResourceSummary[]) => {
  const folders = new Map<string, string[]>();
  for (const { path, packageName } of summaries) {
    const folder = folderOf(path);
    if (packageName && folder) remember(folders, normalised(packageName), () => []).push(`${folder}/`);
  }
  return folders;
});

/** The folders with this name that hold a manifest, or stand where packages are kept. */
function foldersCalled(name: string, corpus: Corpus, manifests: ReadonlySet<string>): string[] {
  const term = termsOf(name.replaceAll("-", " ")).at(-1);
  const folders = new Set<string>();
  for (const file of term ? corpus.pathPostings("body", term).documents : []) {
    const { path } = corpus.files[file]!;
    const at = `/${normalised(path)}`.indexOf(`/${name}/`);
    const folder = path.slice(0, at + name.length + 1);
    if (at >= 0 && (manifests.has(folder) || PACKAGE_FOLDERS.test(path.slice(0, at)))) folders.add(folder);
  }
  return [...folders];
}

/** A common word names a package only when it is set off, or leads the title as in "cart: wrong total". */
function isSetOff(text: string, { start, end }: Span): boolean {
  return /[`[(]/.test(text[start - 1] ?? "") ? /[`\])]/.test(text[end] ?? "") : start === 0 && text[end] === ":";
}

/** Each run of an address's steps, the longest first. */
function runsIn(address: string): { name: string; offset: number }[] {
  const steps = [...address.matchAll(/[^/\\:]+/g)].slice(0, MAX_STEPS);
  const runs = steps.flatMap(({ index: offset }, first) =>
    steps
      .slice(first)
      .map((last) => address.slice(offset, last.index + last[0].length).replace(VERSION_ENDING, ""))
      .map((name) => ({ name, offset })),
  );
  return runs.sort((a, b) => b.name.length - a.name.length);
}

/** Each package once for each kind of part that names it. */
export function namedPackages(report: Report, corpus: Corpus, summaries: readonly ResourceSummary[]): NamedPackage[] {
  const declared = declaredIn(summaries);
  const manifests = new Set([...declared.values()].flat());
  const known = new Map<string, readonly string[]>();
  const foldersOf = (name: string) =>
    declared.get(name) ?? (/[/\\:]/.test(name) ? [] : foldersCalled(name, corpus, manifests));
  const named = new Map<string, NamedPackage>();
  for (const { kind: part, start: from, end: to } of report.parts) {
    for (const { 0: address, index } of report.text.slice(from, Math.min(to, from + MAX_PART)).matchAll(ADDRESS)) {
      if (known.size >= MAX_NAMES) break;
      for (const { name, offset } of runsIn(address)) {
        const span = { start: from + index + offset, end: from + index + offset + name.length };
        if (!/\w[-_./]\w/.test(name) && !isSetOff(report.text, span)) continue;
        const folders = remember(known, normalised(name), foldersOf);
        if (folders.length === 0 || folders.length > MAX_FOLDERS) continue;
        for (const folder of folders) remember(named, `${part} ${folder}`, () => ({ ...span, folder, part }));
        break;
      }
    }
  }
  return [...named.values()];
}
