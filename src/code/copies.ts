// Finds the folders that hold other people's code. A name only raises the question, since a shop has vendors too.
import { spread } from "../base/spread.ts";
import { stemOfPath } from "../text/names.ts";
import { fold } from "../text/terms.ts";
import { Authorship } from "./authorship.ts";
import type { Samples } from "./classification.ts";
import { isCode, MANIFEST_NAMES } from "./file-kinds.ts";
import type { Folder } from "./tree.ts";

/** How many code files are read of a folder in doubt, and of the project itself. */
const FILES_READ = 6;
/** A project names itself this early in its README and its manifest. */
const INTRODUCTION_LENGTH = 200;

/** Where package managers install: a file that they write there, and the manifest that lies beside it. */
const INSTALLED = new Map([
  ["vendor", { within: /^(?:modules\.txt|autoload\.php)$/, beside: /^(?:go\.mod|Gopkg\.toml|composer\.json)$/ }],
  ["Pods", { within: /^Manifest\.lock$/, beside: /^Podfile$/ }],
  ["deps", { within: /^\.hex$/, beside: /^(?:mix\.exs|rebar\.config)$/ }],
]);
const ALWAYS_COPIES = /^(?:_vendor|_?vendored)$/i;
const OFTEN_COPIES = /^(?:vendors?|(?:third|3rd)[_-]?party)$/i;
const SOMETIMES_COPIES = /^(?:deps|dependencies|extern|externals?)$/i;
/** These hold a project's own modules as often, so each folder in them is judged alone. */
const SHELVES = /^(?:libs?|libraries|includes?|oss)$/i;
/** What a web server hands out as it is. */
const SERVED = /^(?:static|public|assets|wwwroot|webapp|htdocs|www)$/;
const SCRIPTS_AND_STYLES = /^(?:js|javascripts?|Scripts|css|stylesheets)$/;
/** `zlib-1.2.11`, `daypick@3.4`. */
const VERSIONED = /[a-z][-_.@]v?\d+\.\d+(?:\.\d+)*$/i;
const LICENCE = /^(?:(?:MIT-)?licen[cs]e|copying)(?:[.-]\w+)*$/i;
const INTRODUCTIONS = /^(?:readme(?:\.\w+)?|package\.json)$/i;

interface Suspect {
  readonly folder: Folder;
  /** The verdict if its files do not tell whose they are. */
  readonly presumedCopy: boolean;
}

/** Whether a folder's name says no more than that it holds a site's scripts and styles. */
export const holdsAssets = ({ name }: Pick<Folder, "name">) => SERVED.test(name) || SCRIPTS_AND_STYLES.test(name);

const isServed = (folder: Folder) => folder.liesIn(({ name }) => SERVED.test(name));
const pathsIn = (folder: Folder, fits: (name: string) => boolean) =>
  folder.files.filter(fits).map((name) => folder.path + name);
const licencesOf = (folder: Folder) => pathsIn(folder, (name) => LICENCE.test(name) && !isCode(name));

function someCodeOf(folders: readonly Folder[]): string[] {
  const tells = (name: string) => isCode(name) && name !== "__init__.py";
  const withCode = folders.filter(({ files }) => files.some(tells));
  return spread(
    spread(withCode, FILES_READ).flatMap((folder) => spread(pathsIn(folder, tells), FILES_READ)),
    FILES_READ,
  );
}

function settledRule(folder: Folder, parent: Folder): string | undefined {
  const { name } = folder;
  const manager = INSTALLED.get(name);
  if (manager && (folder.has(manager.within) || parent.has(manager.beside))) return `installed: inside ${name}/`;
  return ALWAYS_COPIES.test(name) ? `vendored: inside ${name}/` : undefined;
}

/** Whether it is laid out like a folder beside it, as the apps and features of one project are. */
function resemblesSibling(folder: Folder, parent: Folder): boolean {
  const names = new Set(folder.files.filter((name) => isCode(name) && name !== "__init__.py"));
  const shared = (sibling: Folder) => sibling.files.filter((name) => names.has(name)).length;
  return [...parent.folders.values()].some((sibling) => sibling !== folder && shared(sibling) >= 2);
}

/** Whether a folder is a copy unless its files say otherwise; nothing if there is no reason to ask. */
function presumption(folder: Folder, parent: Folder): boolean | undefined {
  const { name } = folder;
  if (OFTEN_COPIES.test(name)) {
    const isRelease = (inner: Folder) => licencesOf(inner).length > 0 || VERSIONED.test(inner.name);
    const isUsualPlace = name === name.toLowerCase() && (holdsAssets(parent) || name.endsWith("party"));
    return folder.some(isRelease) || ((parent.isProject || isUsualPlace) && !resemblesSibling(folder, parent));
  }
  if (SOMETIMES_COPIES.test(name)) return !parent.parent && !folder.files.some(isCode);
  // The modules of a large project are named for versions and carry licences too, but each has a manifest.
  const isModule = () => folder.has(MANIFEST_NAMES) && !folder.files.includes("composer.json") && !isServed(parent);
  if (VERSIONED.test(name)) return isModule() ? undefined : isServed(parent) || licencesOf(folder).length > 0;
  if (holdsAssets(folder) || licencesOf(folder).length === 0) return undefined;
  if (isServed(parent) || OFTEN_COPIES.test(parent.name) || SOMETIMES_COPIES.test(parent.name)) return true;
  return SHELVES.test(parent.name) && !isModule() ? false : undefined;
}

/** The copies in one listing. */
export class Copies {
  private readonly root: Folder;
  private readonly settled = new Map<Folder, string>();
  private readonly suspects: (Suspect & { readonly witnesses: readonly string[] })[] = [];
  private readonly ownFolders: readonly Folder[];
  private readonly ownFiles: readonly string[];

  /** Folders that `enters` refuses are left out already. */
  constructor(root: Folder, enters: (folder: Folder) => boolean) {
    this.root = root;
    const doubted = new Set<Folder>();
    root.all((folder) => {
      if (!enters(folder)) return false;
      const rule = settledRule(folder, folder.parent!);
      if (rule) this.settled.set(folder, rule);
      const presumedCopy = rule ? undefined : presumption(folder, folder.parent!);
      if (presumedCopy !== undefined) {
        doubted.add(folder);
        this.suspects.push({
          folder,
          presumedCopy,
          witnesses: [...licencesOf(folder), ...someCodeOf(folder.all(enters))],
        });
      }
      return !rule;
    });
    const isOwn = (folder: Folder) => enters(folder) && !this.settled.has(folder) && !doubted.has(folder);
    this.ownFolders = doubted.size > 0 ? root.all(isOwn) : [];
    this.ownFiles = doubted.size > 0 ? [...licencesOf(root), ...someCodeOf(this.ownFolders)] : [];
  }

  get wanted(): string[] {
    return [...this.introductions, ...this.ownFiles, ...this.suspects.flatMap(({ witnesses }) => witnesses)];
  }

  private get introductions(): string[] {
    return pathsIn(this.root, (name) => INTRODUCTIONS.test(name));
  }

  /** How the project introduces itself. */
  introduction(samples: Samples): string {
    return this.introductions.map((path) => samples.get(path)?.slice(0, INTRODUCTION_LENGTH)).join("\n");
  }

  /** The rule against each folder that is a copy. */
  rules(samples: Samples): Map<Folder, string> {
    const ownTexts = this.ownFiles.flatMap((path) => samples.get(path) ?? []);
    const authorship = new Authorship(ownTexts, this.introduction(samples), this.ownFolders);
    const rules = new Map(this.settled);
    for (const { folder, presumedCopy, witnesses } of this.suspects) {
      const votes = witnesses.map((path) =>
        authorship.of(samples.get(path) ?? "", path.slice(folder.path.length), folder),
      );
      const count = (vote: string) => votes.filter((other) => other === vote).length;
      // A stray file decides nothing: a feature may hold one borrowed script, and a library one patched import.
      const lead = (count("foreign") - count("own")) / Math.max(1, votes.length);
      if (Math.abs(lead) >= 1 / 3 ? lead > 0 : presumedCopy) rules.set(folder, `vendored: inside ${folder.name}/`);
    }
    return rules;
  }
}

/** The library that a script or stylesheet would be a release of, if it lies where those are dropped. */
export function libraryName(name: string, folder: Folder, introduction: string): string | undefined {
  if (!name.endsWith(".js") && !name.endsWith(".css")) return undefined;
  const isShelf = (outer: Folder) => SHELVES.test(outer.name) && !(outer.name === "lib" && outer.parent!.isProject);
  if (!folder.liesIn((outer) => holdsAssets(outer) || isShelf(outer))) return undefined;
  // `jquery.timeago-1.6.js` is a release of timeago, and `jquery-ui.custom.js` one of jQuery UI.
  const steps = name.replace(/[-_.@]v?\d.*|(?:\.(?:custom|all|full|pack|umd|esm|dev|src))*\.\w+$/, "").split(".");
  const library = fold(steps.at(-1) || stemOfPath(name));
  return library.length > 2 && !fold(introduction).replace(/\s/g, "").includes(library) ? library : undefined;
}
