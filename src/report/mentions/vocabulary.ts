const words = (list: string) => new Set(list.split(/\s+/));

/** Words of the languages themselves, which name nothing in a project. */
export const KEYWORDS = words(
  `False In None Out True abstract and as assert async await bool boolean break byte case catch char class const continue
  def default defer del do double elif else end enum except export extends extern false final finally float fn for from
  fun func function go if impl implements import in include instanceof int interface is lambda let long mut namespace new
  nil not null nullptr of or override package pass private protected pub public raise return static struct super switch
  then throw throws trait true try typedef typeof undefined unsigned use using val var void while with yield`,
);

export const SELF = words("self this cls $this Self");

/** These make a file's name of any word. Others, such as `m` and `graphql`, may be members. */
export const FILE_EXTENSIONS = words(
  `bash c cc cfg cjs cmake conf cpp cs cshtml csproj css cts cu cxx dart erb ex exs go gradle groovy h hh hpp htm html hxx
  ini ipynb j2 java jinja js json jsp jsx kt kts less lua md mjs mts php properties proto pxd py pyi pyx rake rb rs rst
  sass scala scss sh sql svelte swift toml ts tsx twig txt vue xml xsd yaml yml astro bats clj coffee ejs elm erl fish fs ftl haml hbs heex hrl hs jinja2 jl
  latte liquid ml njk phtml pl pm ps1 psm1 pug pxi qml razor sol styl tf tmpl tpl vb vim xaml zig zsh
  arb awk axaml cljs f90 gd glsl hlsl nim plist resx tcl wgsl xcstrings`,
);

/** Spelled like code, but prose. */
export const NOT_NAMES = words(
  `e.g i.e E.g I.e a.k.a etc vs P.S p.s z.B d.h GitHub GitLab JavaScript TypeScript macOS MacOS iOS PyPI StackOverflow
  Node.js node.js Vue.js Next.js PRs APIs URLs IDs CPUs GPUs`,
);
