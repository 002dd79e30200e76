export const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i)).join("\n");

/** `places` lists each as "kind name first-last". `defines` is all that they define; `calls` and `literals` are some. */
export const PLACE_SAMPLES = {
  "rates.py": {
    source: `"""Rates.

usage = "no constant"
"""
import math
LIMIT: int = 3
# By zone.
HANDLERS = {
    "home": home_rate,
${rows(6, () => "    None: zones.far,")}
}

class Table(Base):
    """Bands."""
    unit = Field(
        max_length=3)

    def price(self):
        return HANDLERS[self.zone](LIMIT)

    size = property(price)
`,
    places: [
      "code LIMIT 1-6",
      "constant HANDLERS 7-16",
      "fields Table 18-21",
      "method Table.price 23-24",
      "fields Table 26-26",
    ],
    defines: ["LIMIT", "HANDLERS", "HANDLERS.home", "HANDLERS.None", "Table.unit", "Table.size"],
    calls: ["home_rate", "zones.far", "HANDLERS", "LIMIT"],
  },
  "routes.ts": {
    source: `import { a,
  b } from "./a";
export type Mode = "fast" | "slow";
enum Side { Left, Right = 2 }
interface Row {
  readonly width?: number;
}
app.get("/rates", (request) => {
  const local = 1;
${rows(6, () => "  send(local);")}
});
`,
    places: ["code Mode 1-3", "fields Side 4-4", "fields Row 5-7", 'code app.get("/rates", (request) => 8-16'],
    defines: ["Mode", "Side.Left", "Side.Right", "Row.width"],
  },
  "Zone.java": {
    source: `package shop;

@Names(
    first = "a")
enum Zone {
  HOME("h"),
  FAR;
  private static final Map<String, int[]> BANDS = load();

  // Looks up.

  int band() { return BANDS.size(); }
}
`,
    places: ["code imports 1-1", "fields Zone 3-10", "method Zone.band 12-12"],
    defines: ["Zone.HOME", "Zone.FAR", "Zone.BANDS"],
    calls: ["load", "BANDS"],
  },
  "queue.go": {
    source: `package queue

const (
	Idle State = iota
	Busy
)

var limit int64 = 3

type Queue struct {
	items []Item \`json:"items"\`
}
`,
    places: ["code Idle, Busy, limit 1-8", "fields Queue 10-12"],
    defines: ["Idle", "Busy", "limit", "Queue.items"],
  },
  "commands.c": {
    source: `#include "a.h"
#define MAX_ARGS 8
int parse(const char *text,
          int length);
static const struct command commands[] = {
${rows(7, () => '  { "new", &run_new },')}
};
`,
    places: ["code MAX_ARGS, parse 1-4", "constant commands 5-13"],
    defines: ["MAX_ARGS", "parse", "commands"],
    calls: ["run_new"],
  },
  "theme.scss": {
    source: `$gap: 4px;
a:hover { background: url(//x.test/a;b.png); content: "no } end"; }
/* Cards. */
.card,
#main {
  @include shadow;
  &-title { --title-size: #{$gap}; }
${rows(4, () => "  margin: 0;")}
}
`,
    places: ["rule a:hover 1-2", "rule .card 3-12"],
    defines: ["gap", "card", "main", "card-title", "title-size"],
    calls: ["shadow"],
    literals: ["no } end"],
  },
  "theme.sass": {
    source: `.card\n  +shadow\n  &__title\n    margin: 0\n`,
    places: ["rule .card 1-4"],
    defines: ["card", "card__title"],
  },
  "page.html.j2": {
    source: `{% extends "base.html" %}
{% block content %}
<form id="login" class="wide {{ extra }}" onclick="a > b">
  <input name="email">
  {% block hint %}
  <p>No account for {{ mask(email) }} was found.</p>
  {% endblock %}
</form>
{% endblock %}
<style>.wide { width: 100% }</style>
<script>
function submit() {
  if (a <b) send("<p>");
}
</script>
`,
    places: [
      'block {% extends "base.html" %} 1-1',
      "block content 2-4",
      "block hint 5-7",
      "block content 9-9",
      "rule .wide 10-10",
      "block script 11-11",
      "function submit 12-14",
    ],
    defines: ["content", "login", "email", "hint", "wide"],
    calls: ["mask", "send"],
    literals: ["base.html", "wide", "No account for {} was found."],
  },
  "list.tmpl": {
    source: `{{define "row"}}\n{{if .Done}}x{{end}}\n{{end}}\n{{- define "list" -}}\n{{range .}}\n{{end}}\n{{end}}\n`,
    places: ["block row 1-3", "block list 4-7"],
    defines: ["row", "list"],
  },
  "cart.blade.php": {
    source: `@section('title', 'Cart')\n@section('content')\n<b>Empty</b>\n@endsection\n`,
    places: ["block @section('title', 'Cart') 1-1", "block content 2-4"],
    defines: ["content"],
  },
  "Panel.qml": {
    source: `Item {\n  id: panel\n  property int count: 0\n  function reset() {\n    clear()\n  }\n}\n`,
    places: ["block Item#panel 1-3", "function reset 4-6"],
    defines: ["panel", "count"],
  },
  "app.yml": {
    source: `name: shop\n# Limits.\nserver:\n  max-size: 3\n  hosts:\n${rows(4, () => "  - http://a.test")}\nerror: "Too large"\n`,
    places: ["key name 1-1", "key server 2-9", "key error 10-10"],
    defines: ["name", "server", "server.max-size", "server.hosts", "error"],
    literals: ["Too large"],
  },
  "package.json": {
    source: `{\n  "name": "shop",\n  "scripts": {\n    "build": "make all"\n  }\n}\n`,
    places: ["key name, scripts 1-6"],
    defines: ["name", "scripts", "scripts.build"],
    literals: ["make all"],
  },
  "setup.toml": {
    source: `[tool.lint]\nignore = [\n${rows(6, () => '  "E501",')}\n]\n\n[build]\njobs = 2\n`,
    places: ["key tool.lint 1-9", "key build 11-12"],
    defines: ["tool.lint", "lint.ignore", "build", "build.jobs"],
    literals: ["E501"],
  },
  "beans.xml": {
    source: `<beans>\n  <bean id="mailer">\n    <timeout>slow</timeout>\n  </bean>\n</beans>\n`,
    places: ["key beans 1-5"],
    defines: ["beans", "bean", "mailer", "timeout"],
    literals: ["slow"],
  },
  "schema.sql": {
    source: `CREATE TABLE IF NOT EXISTS "orders" (
  id integer,
  PRIMARY KEY (id)
);
create or replace function total() returns int as $$
select 1;
${rows(5, () => "select raise('no rows');")}
$$;
-- name: ListOrders :many
SELECT * FROM orders;
`,
    places: ["statement orders 1-4", "statement total 5-12", "statement ListOrders 13-14"],
    defines: ["orders", "orders.id", "total", "ListOrders"],
    literals: ["no rows"],
  },
  "parser.y": {
    source: `%token NUM\n%%\nexpr\n  : term\n${rows(6, () => "  | expr '+' term { add(); }")}\n  ;\nterm: NUM;\n`,
    places: ["rule %token NUM 1-2", "rule expr 3-11", "rule term 12-12"],
    defines: ["expr", "term"],
  },
  Makefile: {
    source: `PREFIX ?= /usr\n.PHONY: install\ninstall: all\n${rows(7, () => '\techo "Installing it"')}\n`,
    places: ["rule PREFIX 1-2", "rule install 3-10"],
    defines: ["PREFIX", "install"],
    literals: ["Installing it"],
  },
  "CMakeLists.txt": {
    source: `function(add_plugin name)\n  message("No plugin")\nendfunction()\nadd_plugin(a)\n`,
    places: ["function add_plugin 1-3", "code add_plugin(a) 4-4"],
    calls: ["add_plugin"],
  },
  "health.vim": {
    source: `let s:limit = 3\n" Checks.\nfunction! net#health#Check() abort\n  call s:Report('no host')\nendfunction\nfu s:Report(text)\necho a:text\nendfu\n`,
    places: ["code limit 1-1", "method health.Check 3-5", "function Report 6-8"],
    defines: ["limit"],
    calls: ["Report"],
    literals: ["no host"],
  },
  "Cart.groovy": {
    source: `class Cart {\n  @Memoized\n  int total(List<Item> items,\n      int tax) {\n    if (tax) {\n    }\n  }\n  def clear() {\n  }\n}\n`,
    places: ["fields Cart 1-1", "method Cart.total 2-7", "method Cart.clear 8-9"],
  },
  "Rates.purs": {
    source: `import Data.List\nband :: Int -> Int\nband 0 = 0\nband kg\n  | kg > 3 = 2\n\nprice' kg = band kg\n`,
    places: ["code imports 1-1", "function band 2-5", "function price' 7-7"],
  },
  "solve.f90": {
    source: `pure real function norm(x)\nreal :: x\nend function norm\nSUBROUTINE STEP(T)\n  call norm(T)\nEND SUBROUTINE\n`,
    places: ["function norm 1-3", "function STEP 4-6"],
  },
  "rates.clj": {
    source: `(defn band-of [kg]\n  (inc kg))\n`,
    places: ["function band-of 1-2"],
  },
  Dockerfile: {
    source: `FROM base\n${rows(60, () => "RUN a")}\n\nCMD "serve"\n${rows(30, () => "RUN b")}\n`,
    places: ["passage FROM base 1-61", 'passage CMD "serve" 63-93'],
    literals: ["serve"],
  },
};
