import { expect, test } from "vitest";
import { sourceText } from "../../src/code/source-text.ts";

const read = (text) => sourceText(Buffer.from(text));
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
