import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sourceText } from "../../src/code/source-text.ts";

const read = (text, path = "a.java") => sourceText(Buffer.from(text), path);
const armoured = (body) => `"-----BEGIN RSA PRIVATE KEY-----${body}-----END RSA PRIVATE KEY-----"`;

test("CR ends a line only in a file without LF", () => {
  expect([read("a\rb\r"), read("a\rb\r\n")]).toEqual(["a\nb\n", "a\rb\r\n"]);
});

test("a key is crossed out, and the code between its lines stays", () => {
  const body = (letter) => `\\n" +\n  "${letter.repeat(64)}\\n${letter.repeat(10)}==\\n`;
  expect(read(armoured(body("k")))).toBe(armoured(body("X")));
});

test("code that only handles keys stays whole", () => {
  const code = armoured(`";\n${"String contents = readEverything(keyFile);\n".repeat(3)}"`);
  expect(read(code)).toBe(code);
});

/** Made here, so that no scanner takes this file for a leak. */
const random = (length) => "q7Lm2Zr9Vb".repeat(20).slice(0, length);

// What stands between « and » is to be crossed out, and nothing else.
test.each([
  ["a.py", 'PASSWORD = "«hunter2»"\nconnect(password=\'«swordfish»\', user="root")'],
  ["a.py", 'SECRET_KEY: str = b"«super-secret-key»"\nos.environ["API_KEY"] = "«abc»"'],
  ["a.py", 'os.getenv("DB_PASSWORD", "«hunter2abc»")\nif password == "«swordfish»": pass'],
  ["a.ts", 'const secret = process.env.JWT_SECRET ?? "«swordfish»";\nsend({ apiKey: `«abcdef»` });'],
  ["a.go", 'dbPassword := "«swordfish»"\nvar password string = "«correct» «horse»"'],
  ["a.c", '#define WIFI_PASSWORD "«swordfish»"\nchar password[] = "«swordfish»";'],
  ["A.java", 'source.setPassword("«swordfish»"); open("Server=db;Password=«swordfish»;");'],
  ["a.php", "['password' => '«sword»\\'«fish»']"],
  ["a.rb", `token = "«${random(24)}»"\nURL = "redis://:«sw@rdfish»@db:6379/0"`],
  ["a.js", `use("«ghp_${random(36)}»", "«AKIA${"Q7LM".repeat(4)}»"); // secretlint-disable-line`],
  [
    "a.js",
    `use("«eyJ${random(20)}.eyJ${random(20)}.${random(20)}»", "«sk_live_${random(24)}»", "Bearer «${random(20)}»")`,
  ],
  ["a.sh", "export DB_PASSWORD=«swordfish»; PGPASSWORD=«abc» psql --password «swordfish»"],
  ["Dockerfile", "ENV API_TOKEN=«swordfish»\nENV DB_PASSWORD «swordfish»"],
  [".my.cnf", "[client]\r\nuser = root\r\npassword = «sword;fish»\r\n"],
  ["a.properties", "spring.datasource.password=«swordfish»\njwt.secret: «123456»"],
  ["redis.conf", "requirepass «swordfish»"],
  [
    ".kube/config",
    `users:\n- user:\n    token: «swordfish» # ours\n    client-key-data: «${random(200)}${random(200)}==»`,
  ],
  ["config.json", '{"auths":{"host":{"auth":"«dXNlcjpwYXNz»"}},"client_secret": "«swordfish»"}'],
  ["a.yml", "password: |\n  «swordfish»\n  «more»\nport: 1\ndb: { pass: «swordfish», user: root }"],
  ["a.yml", "env:\n  - name: DB_PASSWORD\n    value: «swordfish»\n  - name: HOST\n    value: db"],
  ["a.yml", "data:\n  url: «c3dvcmQ=»\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  url: here"],
  ["a.json", '{\n  "kind": "Secret",\n  "stringData": {\n    "name": "«swordfish»",\n    "b": "«abc»"\n  }\n}'],
  ["a.xml", '<password>«swordfish»</password><add key="ApiKey" value="«swordfish»"/><db password="«abc»"/>'],
  ["a.sql", "CREATE USER a IDENTIFIED BY '«swordfish»'; ALTER USER a WITH PASSWORD '«swordfish»';"],
  ["a.md", "Run with DB_PASSWORD=«swordfish», or GET /a?access_token=«swordfish»&b=1\npassword: «swordfish»"],
  ["a.php", "define( 'DB_PASSWORD', '«swordfish»' ); define('NONCE_SALT', '«q7|L+m» «2<?Zr;9V#bq7Lm2Zr9Vbq7Lm2Zr»');"],
  ["a.py", 'SECRET_KEY = "«q7$(Lm2!Zr9^Vb#q7Lm2Zr9Vbq7Lm2Zr9Vb»"\nDB_PASS = "«!swordfish»"'],
  ["a.py", 'SECRET = (\n    "«swordfish»"\n)\nos.environ.get("MAIL_PASSWORD", "«swordfish»")'],
  ["a.js", 'use({\n  apiKey:\n    "«swordfish»",\n}, ["--password", "«swordfish»"]);'],
  ["a.go", 'var jwtSecret = []byte("«swordfish»")\nconst dsn = "root:«swordfish»@tcp(db:3306)/shop"'],
  ["a.rs", 'const PASSWORD: &\'static str = "«swordfish»";\nlet secret = String::from("«swordfish»");'],
  ["a.xml", '<property name="db.password">«swordfish»</property>\n<password><![CDATA[«sword<fish»]]></password>'],
  ["a.xml", '<name>s3.secret.key</name>\n<value>«swordfish»</value>\n<p name="password"><value>«abc»</value></p>'],
  ["a.plist", "<key>APIKey</key>\n\t<string>«swordfish»</string>"],
  ["a.tf", 'variable "db_password" {\n  type = string\n  default = "«swordfish»"\n}'],
  ["a.sh", ': "\u0024{DB_PASSWORD:=«swordfish»}" \u0024{API_KEY:-«swordfish»}\nmysql -uroot -p«swordfish» shop'],
  ["a.sh", `curl -u me:«swordfish» -H "Authorization: token «${random(20)}»" https://«${random(40)}»@host/`],
  ["a.sh", 'curl -H "X-Api-Key: «swordfish»" -H "PRIVATE-TOKEN: «swordfish»" -H "X-Auth-Token: $TOKEN" host'],
  ["a.yml", "mail:\n  password:\n    «swordfish»\n  port: 25"],
  ["a.conf", 'psk="«swordfish»"\nbindpw «swordfish»'],
  ["a.md", `-----BEGIN ${"PRIVATE"} KEY-----\n«${random(64)}»\nand so on, until it ends`],
  ["a.php", "$db['pass'] = '«swordfish»';"],
  ["a.js", 'connect({ user: "me", pass: "«swordfish»" }); request.auth("me", "«swordfish»").send();'],
  [
    "a.py",
    'get(url, auth=("user", "«password»"))\nHTTPBasicAuth(name, \'«swordfish»\')\nsmtp.login("me", "«swordfish»")',
  ],
  ["a.php", "['auth' => ['admin', '«swordfish»']]; new NetworkCredential('me', '«swordfish»');"],
  ["a.py", 'SLACK_TOKEN = "«swordfish»"\nBot(telegram_token="«sword-fish»")\nREDIS_PASS = "«swordfish»"'],
  ["a.md", "Run with DEPLOY_TOKEN=«swordfish» set"],
  ["a.py", 'password = "«SUPER_SECRET_PASSWORD»"\npassword = "«blue.key.lime»"\npassword = \'«$wordfish»\''],
  ["a.py", 'password = "«Correct» «horse» «battery» «staple»"\nSECRET_KEY = "«my» «secret» «key»"'],
  ["a.yml", 'passphrase: "«we» «all» «live» «in» «a» «yellow» «submarine»"'],
])("crosses out the secrets of %s (%#)", (path, marked) => {
  const crossed = marked.replace(/«(.*?)»/g, (_, secret) => "X".repeat(secret.length));
  expect(read(marked.replace(/[«»]/g, ""), path)).toBe(crossed);
});

test.each([
  ["a.py", 'password = request.form["password"]\nlogin(password=password, token=token2)'],
  ["a.py", 'PASSWORD_FIELD = "login"\nAPI_KEY = "OPENAI_API_KEY"\nfields = ["password", "email"]'],
  ["a.py", 'token = "identifier"\nkey = "user-name"\nsecret = f"{prefix}-a"\npassword = ""'],
  ["A.java", 'url += "password=" + pw + "&b"; String PASSWORD = "ssl.key.password";'],
  ["a.tsx", 'type = shown ? "password" : "email"; labels = { password: "Enter your password" };'],
  ["a.php", "['password' => 'required|min:8']"],
  ["a.c", "if (password[0] == '0') commit(\"3f2a1c93f2a1c93f2a1c93f2a1c93f2a1c93f2a1\");"],
  ["a.sh", 'PASSWORD=$1; TOKEN="$(cat token)"; curl "https://user:$PASSWORD@host"'],
  [
    "a.yml",
    "password: \u0024{{ secrets.DB }}\ntoken: <%= ENV['T'] %>\nid-token: write\nmax_token: 512\npassword:\n  type: string",
  ],
  ["a.yml", "secrets:\n  - db_password\npassword: Password\nsecret: /run/secrets/db\nbypass: always"],
  ["package.json", '{\n  "next-auth": "^4.24.0",\n  "password": {\n    "type": "string"\n  }\n}'],
  ["Jenkinsfile", "  PASSWORD = credentials('db')"],
  ["a.tf", "password = var.db_password"],
  ["a.yml", 'password: *shared\nsecret: !vault |\npassword:\n  "type": "string"'],
  ["a.xml", '<string name="password">Kennwort</string>\n<key>Password</key>\n<true/>'],
  ["a.html", '<label for="password">Kennwort</label> <a href="/password">Change</a>'],
  ["a.js", 'setError("password", "short"); run(["--password", "--user"]); t("password", "Kennwort");'],
  ["a.js", 'const password = "^(?=.*[a-z])(?=.*[0-9])(?=.*[!@#&*]).{8,64}$";'],
  ["a.sh", 'mysql -p -h db; mysql -p"$PASS" --port=1; curl -u "$USER:$PASS" host; echo \u0024{PASSWORD:-$1}'],
  ["a.md", "Invalid password: too short\nUnexpected token: comma\n  password = hash(password)\nat auth::token::parse"],
  ["a.py", 'EOF_TOKEN = "<eof>"\nif next_token == "comma": pass\nNUMBER_TOKEN = "number"\nRENDER_PASS = "shadow"'],
  ["a.js", 'colours = { pass: "green", fail: "red" };\nroute({ auth: ["jwt", "session"] }); basicAuth(user, pass);'],
  ["a.php", "$sql = \"SELECT 1 WHERE password='$hashed'\"; run(['password' => '$PASS']);"],
  ["a.json", '{ "password": "Must be 8 characters", "secret": "Too short", "passwd": "Mot de passe" }'],
  ["a.json", '{ "pass": "Element has a title" }'],
  ["a.py", "word_token = r'[^ ]\\w*'"],
])("leaves %s whole (%#)", (path, text) => {
  expect(read(text, path)).toBe(text);
});

test("only crosses out, so that offsets and lines hold", () => {
  const piece = fc.constantFrom(
    ...`password|token|data|kind: Secret|=|: |"|'|\\|\n|  |>|</|a1b2c3d4|é|😀|://|@`.split("|"),
    "|",
  );
  const paths = fc.constantFrom("a.py", "a.yml", "a.sh", "a.md");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), paths, (pieces, path) => {
      const text = pieces.join("");
      const crossed = read(text, path);
      expect(crossed.length).toBe(text.length);
      expect(
        text.split("").every((letter, i) => letter === crossed[i] || (crossed[i] === "X" && /\S/.test(letter))),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

const prefixed = (prefixes, rest) => prefixes.split(" ").map((prefix) => prefix + rest);

/** By secretlint's rule. Those without a token here look for URLs and keys, which are found without them. */
const TOKENS = {
  "1password": [`ops_${btoa(JSON.stringify({ secretKey: random(90) })).replaceAll("=", "")}`],
  anthropic: [`sk-ant-api03-${random(93)}AA`],
  aws: [...prefixed("AKIA ASIA", "Q7LM".repeat(4)), `AWS_ACCOUNT_ID=${"4711".repeat(3)}`],
  basicauth: [],
  "database-connection-string": [],
  databricks: [`dapi${"7a".repeat(16)}`],
  docker: [`dckr_pat_${random(27)}`],
  figma: [`figd_${random(40)}`],
  "filter-comments": [],
  gcp: [],
  github: [...prefixed("ghp_ gho_ ghu_ ghs_ ghr_", random(36)), `github_pat_${random(82)}`],
  gitlab: [`glpat-${random(20)}`],
  grafana: [`glc_${random(32)}`, `glsa_${random(32)}_7a7a7a7a`],
  groq: [`gsk_${random(52)}`],
  "hashicorp-vault": [...prefixed("hvs. hvr.", random(90)), `hvb.${random(138)}`],
  huggingface: [`hf_${"qLmZ".repeat(8)}rV`],
  linear: [`lin_api_${random(40)}`],
  notion: [`ntn_47114711471${random(35)}`],
  npm: [`npm_${random(36)}`],
  openai: [`sk-${random(20)}T3BlbkFJ${random(20)}`],
  privatekey: [],
  sendgrid: [`SG.${random(22)}.${random(43)}`],
  shopify: prefixed("shppa_ shpca_ shpat_ shpss_", random(32)),
  slack: prefixed("xoxb- xoxp- xapp-", `${random(12)}-${random(24)}`),
  vercel: prefixed("vcp_ vci_ vca_ vcr_ vck_", random(24)),
};

test("the quick test for tokens lets through those of every rule of secretlint", () => {
  const names = rules.map(({ meta }) => meta.id.replace("@secretlint/secretlint-rule-", ""));
  expect(names.sort()).toEqual(Object.keys(TOKENS));
  const tokens = Object.values(TOKENS).flat();
  expect(tokens.filter((token) => !read(`// ${token}`).includes("X".repeat(12)))).toEqual([]);
});
