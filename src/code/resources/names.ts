// Resources are files that are read for what they say about the code: translation catalogues and packages' manifests.

const LANGUAGES =
  "af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it iw ja ka kk ko lt lv mk ml mn ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi zh";
const LOCALE = `(${LANGUAGES.replaceAll(" ", "|")})(?:[-_@]r?[A-Za-z]{2,4}){0,2}`;
/** As in `de.json`, `Messages_de.properties`, `Strings.de-AT.resx` and `app_de.arb`. */
const LOCALE_IN_NAME = new RegExp(`[/._-]${LOCALE}\\.\\w+$`);
/** As in `de/menu.json`, `values-de/`, `de.lproj/` and `de/LC_MESSAGES/`. */
const LOCALE_IN_FOLDER = new RegExp(`/(?:values-)?${LOCALE}(?:\\.lproj)?/(?:[^/]+/)?[^/]+$`);

const CATALOGUE_FORMAT =
  /\.(?:po|xlf|xliff|res[xw]|strings|xcstrings|arb)$|\/values[\w-]*\/\w*(?:strings|plurals)\w*\.xml$|(?:messages|strings|bundle|resources|labels)\w*\.properties$|\.nls\.json$/i;
const DATA_FORMAT = /\.(?:json5?|ya?ml|toml|ini|properties|xml|ftl)$/;
const CODE_FORMAT = /\.(?:php|m?js|ts)$/;
const TRANSLATIONS = /\/_?(?:locales?|i18n|l10n|intl|nls|langs?|languages|translations?)\//i;

/** The language that a path names, such as "de". */
export function localeOf(path: string): string | undefined {
  return (LOCALE_IN_NAME.exec(`/${path}`) ?? LOCALE_IN_FOLDER.exec(`/${path}`))?.[1];
}

export function isCatalogue(path: string): boolean {
  const rooted = `/${path}`;
  if (CATALOGUE_FORMAT.test(rooted)) return true;
  if (DATA_FORMAT.test(path)) return TRANSLATIONS.test(rooted) || localeOf(path) !== undefined;
  return CODE_FORMAT.test(path) && TRANSLATIONS.test(rooted) && localeOf(path) !== undefined;
}

/** A catalogue that names no language is the default one, which is mostly English too. */
export function isEnglishCatalogue(path: string): boolean {
  return isCatalogue(path) && (localeOf(path) ?? "en") === "en";
}

export function isManifest(path: string): boolean {
  return /(?:^|\/)(?:(?:package|composer)\.json|(?:Cargo|pyproject)\.toml|pom\.xml|go\.mod|pubspec\.yaml|setup\.(?:cfg|py)|mix\.exs)$|\.(?:[cf]sproj|gemspec)$/.test(
    path,
  );
}
