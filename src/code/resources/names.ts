// Resources are files that are read for what they say about the code: translation catalogues and packages' manifests.

const LANGUAGES =
  "af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it iw ja ka kk ko lt lv mk ml mn ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi zh";
const LOCALE = `(${LANGUAGES.replaceAll(" ", "|")})(?:[A-Z]{2}|(?:[-_@]r?[A-Za-z]{2,4}){0,2})`;
/** As in `de.json`, `Messages_de.properties`, `Strings.de-AT.resx`, `deDE.lua` and Play's `messages.de`. */
const LOCALE_IN_NAME = new RegExp(`(?:[/._-](?=[\\w@-]+\\.\\w+$)|(?<=/conf/messages)\\.)${LOCALE}(?:\\.\\w+)?$`);
const LOCALE_FOLDER = `/(?:values-)?${LOCALE}(?:\\.lproj)?/`;
/** As in `de/menu.json`, `values-de/`, `de.lproj/` and `de/LC_MESSAGES/`. */
const LOCALE_IN_FOLDER = new RegExp(`${LOCALE_FOLDER}(?:[^/]+/)?[^/]+$`);
/** A folder further up may as well be a Java package, such as `de/shop/`. */
const LOCALE_IN_OWN_FOLDER = new RegExp(`${LOCALE_FOLDER}[^/]+$`);
/** As in `Languages/German.json` and `language/german/menu_lang.php`. */
const LANGUAGE_NAME =
  /[/._-](english|arabic|chinese|czech|dutch|french|german|italian|japanese|korean|polish|portuguese|russian|spanish|swedish|turkish|ukrainian)[\w-]*(?:\.\w+|\/[^/]+)$/i;

const CATALOGUE_FORMAT =
  /\.(?:po|xlf|xliff|res[xw]|strings|xcstrings|arb)$|\/values[\w-]*\/\w*(?:strings|plurals)\w*\.xml$|(?:messages|strings|bundle|resources|labels)\w*\.properties$|\.nls(?:\.[\w-]+)?\.json$|\/conf\/messages(?:\.[\w-]+)?$/i;
const DATA_FORMAT = /\.(?:json5?|ya?ml|toml|ini|properties|xml|ftl)$/;
/** These hold labels only in a folder of translations. */
const OTHER_FORMAT = /\.(?:a?xaml|la?ng)$/;
const CODE_FORMAT = /\.(?:php|m?js|ts|lua)$/;
const TRANSLATIONS = /\/_?(?:locales?|i18n|l10n|intl|nls|langs?|languages?|translations?)\//i;

/** The language that a path names, such as "de" or "german". */
export function localeOf(path: string): string | undefined {
  const rooted = `/${path}`;
  const code = (LOCALE_IN_NAME.exec(rooted) ?? LOCALE_IN_FOLDER.exec(rooted))?.[1];
  if (code || !TRANSLATIONS.test(rooted)) return code;
  return LANGUAGE_NAME.exec(rooted)?.[1]?.toLowerCase().replace("english", "en");
}

export function isCatalogue(path: string): boolean {
  const rooted = `/${path}`;
  if (CATALOGUE_FORMAT.test(rooted)) return true;
  if (DATA_FORMAT.test(path)) return TRANSLATIONS.test(rooted) || localeOf(path) !== undefined;
  const mayHoldLabels = CODE_FORMAT.test(path) || OTHER_FORMAT.test(path);
  return mayHoldLabels && TRANSLATIONS.test(rooted) && localeOf(path) !== undefined;
}

/** A catalogue of a language other than English. Two letters alone do not tell, as `tsconfig.es.json` shows. */
export function isTranslation(path: string): boolean {
  const rooted = `/${path}`;
  // Apple's string catalogues hold all languages.
  if (path.endsWith(".xcstrings")) return true;
  if (!isCatalogue(path) || isEnglishCatalogue(path)) return false;
  const isNamed = LOCALE_IN_NAME.test(rooted) || LOCALE_IN_OWN_FOLDER.test(rooted);
  return TRANSLATIONS.test(rooted) || (isNamed && CATALOGUE_FORMAT.test(rooted));
}

/** A catalogue that names no language is the default one, which is mostly English too. */
export function isEnglishCatalogue(path: string): boolean {
  return isCatalogue(path) && (localeOf(path) ?? "en") === "en";
}

export function isManifest(path: string): boolean {
  return /(?:^|\/)(?:(?:package|composer|deno|jsr)\.json|(?:Cargo|pyproject|Project)\.toml|build\.gradle(?:\.kts)?|Package\.swift|pom\.xml|go\.mod|pubspec\.yaml|setup\.(?:cfg|py)|mix\.exs)$|\.(?:[cf]sproj|gemspec|podspec|cabal)$/.test(
    path,
  );
}
