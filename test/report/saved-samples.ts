const raw = String.raw;

const TRACEBACK = `Traceback (most recent call last):
  File "/srv/shop/store.py", line 9, in load
    return rows[key] if size == 0 else None
KeyError: 'no such row in café'`;
const PYTHON = {
  traces: ["cause: /srv/shop/store.py:9 load"],
  source: "return rows[key] if size == 0 else None",
  message: "'no such row in café'",
};

const MAIL = `Received: from mail.example.com by mx.example.com
\twith ESMTPS id 4Xk; Tue, 14 Apr 2026 08:30:10 +0000
From: support@example.com
To: shop@example.com
Subject: =?UTF-8?Q?Loading_fails_in_the?=
 =?UTF-8?B?IGNhZsOp?=
Message-ID: <StoreKeeper_1@example.com>
MIME-Version: 1.0`;
const TITLE = "Loading fails in the café";
const base64 = (text) => Buffer.from(text).toString("base64").replace(/.{76}/g, "$&\n");
const escapeHtml = (text) => text.replaceAll('"', "&quot;").replaceAll("'", "&#39;").replaceAll("é", "&#xE9;");
const prefixed = (prefix, text = TRACEBACK) => text.replace(/^/gm, prefix);

/** Reports as programs save and export them. `names` must be among the mentions, and `unsearched` in no searched part. */
export const SAVED = [
  {
    about: "a mail in quoted-printable",
    text: `${MAIL}\nContent-Transfer-Encoding: quoted-printable\n\n${TRACEBACK.replaceAll("=", "=3D").replace("é", "=C3=A9").replace("store.py", "sto=\nre.py")}`,
    ...PYTHON,
    title: TITLE,
    unsearched: "StoreKeeper",
  },
  {
    about: "a mail with parts in base64",
    text: `${MAIL}\nContent-Type: multipart/mixed; boundary="b1"\n\n--b1\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\n${base64(TRACEBACK)}\n--b1\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n${base64("\0picture".repeat(20))}\n--b1--\n`,
    ...PYTHON,
    title: TITLE,
    unsearched: "AHBpY3R1",
  },
  {
    about: "a mail in Latin-1",
    text: `${MAIL}\nContent-Type: text/plain; charset="iso-8859-1"\nContent-Transfer-Encoding: quoted-printable\n\n${TRACEBACK.replaceAll("=", "=3D").replace("é", "=E9")}`,
    ...PYTHON,
  },
  {
    about: "a mail in HTML with a log attached",
    text: `${MAIL}\nContent-Type: multipart/mixed; boundary=b1\n\n--b1\nContent-Type: text/html\n\n<div class="sideBar">See <code>fetch</code></div>\n--b1\nContent-Type: text/x-log\nContent-Disposition: attachment; filename=a.log\nContent-Transfer-Encoding: base64\n\n${base64(TRACEBACK)}\n--b1--\n`,
    ...PYTHON,
    names: ["fetch"],
    unsearched: "sideBar",
  },
  {
    about: "a saved web page",
    text: `<!DOCTYPE html>\n<html><head><title>${TITLE}</title><style>.sideBar { color: red }</style></head>\n<body><p>Since <code>fetch</code> changed:</p><div class="sideBar">${escapeHtml(TRACEBACK).replaceAll("\n", "<br>").replaceAll("  ", "&nbsp;&nbsp;")}</div></body></html>`,
    ...PYTHON,
    title: TITLE,
    names: ["fetch"],
    unsearched: "sideBar",
  },
  {
    about: "a JUnit report",
    text: `<?xml version="1.0"?>\n<testsuite name="shop"><testcase classname="StoreTest" name="testIdle" time="0.1"/><testcase classname="StoreTest" name="testLoad"><failure message="KeyError">${escapeHtml(TRACEBACK)}</failure></testcase></testsuite>`,
    ...PYTHON,
    names: ["testLoad"],
    unsearched: "testIdle",
  },
  {
    about: "an XML export with CDATA",
    text: `<?xml version="1.0"?>\n<item><title>${TITLE}</title><description><![CDATA[java.lang.Error: no row\n\tat a.Store.<init>(Store.java:9)]]></description></item>`,
    traces: ["cause: a/Store.java:9 a.Store.Store"],
    title: TITLE,
  },
  {
    about: "an issue as JSON",
    text: JSON.stringify(
      {
        body: "Since\n`fetch` changed,\nparseRow fails.",
        id: "I_kwDOAbc",
        title: TITLE,
        milestone: { title: "Spring" },
      },
      null,
      2,
    ),
    title: TITLE,
    names: ["fetch", "parseRow"],
    unsearched: "kwDOAbc",
  },
  {
    about: "a notebook",
    text: JSON.stringify(
      {
        cells: [
          { cell_type: "markdown", source: ["# Loading fails"] },
          {
            source: ["from shop import fetch\n", "fetch(3)"],
            outputs: [
              { data: { "image/png": "iVBORw0KGgo" } },
              {
                traceback: [
                  "\x1b[31mKeyError\x1b[0m  Traceback (most recent call last)",
                  "File \x1b[32m/srv/shop/store.py:9\x1b[0m, in load(key)\n----> 9     return rows[key]",
                  "KeyError: 3",
                ],
              },
            ],
          },
        ],
        nbformat: 4,
      },
      null,
      1,
    ),
    traces: ["cause: /srv/shop/store.py:9 load"],
    source: "return rows[key]",
    names: ["shop.fetch"],
  },
  {
    about: "an error tracker's event",
    text: JSON.stringify({
      event_id: "9f",
      exception: {
        values: [
          {
            type: "KeyError",
            value: "no such row",
            stacktrace: {
              frames: [
                { filename: "shop/cli.py", function: "main", lineno: 3 },
                { filename: "shop/store.py", function: "load", lineno: 9, context_line: "    return rows[key]" },
              ],
            },
          },
        ],
      },
    }),
    traces: ["cause: shop/store.py:9 load < shop/cli.py:3 main"],
    source: "return rows[key]",
  },
  {
    about: "an error tracker's event in another language",
    text: JSON.stringify({
      frames: [
        { filename: "shop/cli.js", lineno: 3, colno: 1 },
        { filename: "shop/store.js", method: "load", lineno: 9, colno: 7 },
      ],
    }),
    traces: ["cause: shop/store.js:9 load < shop/cli.js:3"],
  },
  {
    about: "an error tracker's event with the innermost frame first",
    text: JSON.stringify({
      stacktrace: [
        { file: "shop/store.js", method: "load", lineNumber: 9 },
        { file: "shop/cli.js", method: "main", lineNumber: 3 },
      ],
    }),
    traces: ["cause: shop/store.js:9 load < shop/cli.js:3 main"],
  },
  {
    about: "a cloud function's reply",
    text: JSON.stringify(
      { errorMessage: "no row", stackTrace: ['  File "/srv/shop/store.py", line 9, in load\n    return rows[key]\n'] },
      null,
      2,
    ),
    traces: PYTHON.traces,
    source: "return rows[key]",
  },
  {
    about: "a stack as a list in JSON",
    text: JSON.stringify(
      { stack: ["TypeError: no row", "    at load (/srv/store.js:9:3)", "    at /srv/cli.js:3:1"] },
      null,
      2,
    ),
    traces: ["cause: /srv/store.js:9 load < /srv/cli.js:3"],
  },
  {
    about: "syslog's escaped line ends",
    text: `Apr 14 08:30:10 web shop[12]: ${TRACEBACK.replaceAll("\n", "#012")}`,
    ...PYTHON,
  },
  {
    about: "a logger's prefix on every line",
    text: prefixed("2026-04-14 08:30:10.441 8841 ERROR shop.api [req-7] "),
    ...PYTHON,
  },
  { about: "Airflow's log", text: prefixed("[2026-04-14, 08:30:10 UTC] {runner.py:88} INFO - "), ...PYTHON },
  { about: "kubectl's prefix", text: prefixed("[pod/shop-5d9c/web] "), ...PYTHON },
  { about: "pm2's prefix", text: prefixed("0|shop     | "), ...PYTHON },
  {
    about: "a task runner's prefix",
    text: prefixed("@shop/web:test: ", "TypeError: no row\n    at /srv/store.js:9:3\n    at /srv/cli.js:3:1"),
    traces: ["cause: /srv/store.js:9 < /srv/cli.js:3"],
  },
  {
    about: "Markdown with escapes",
    text: raw`It fails in parse\_row and Store.\_\_init\_\_, under C:\shop\_build`,
    names: ["parse_row", "Store.__init__"],
  },
  { about: "Trac's blocks", text: "It fails\n{{{#!python\nfetch\n}}}\nWhy?", names: ["fetch"] },
  { about: "a forum's blocks", text: `It fails\n[code=python]${TRACEBACK}[/code]`, ...PYTHON },
  {
    about: "right-to-left text",
    text: "الدالة \u2066parse\u200e_row\u2069 تفشل في Rate\u00adTable",
    names: ["parse_row", "RateTable"],
  },
  { about: "full-width letters", text: "ｐａｒｓｅ＿ｒｏｗ が失敗する", names: ["parse_row"] },
  { about: "decomposed accents", text: TRACEBACK.normalize("NFD"), ...PYTHON },
  {
    about: "a flag after autocorrection",
    text: "It ignores —dry-run and –force-all, a well—known fault",
    names: ["--dry-run", "--force-all"],
  },
];
