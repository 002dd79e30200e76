import { gzipSync } from "node:zlib";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { loadEncoding, UTF8 } from "../../src/base/decode.ts";
import { WherefixError } from "../../src/base/errors.ts";
import { MAX_REPORT_BYTES } from "../../src/base/limits.ts";
import { readSaved } from "../../src/report/containers/file.ts";

const LOG = "Traceback: the size is wrong\n";
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const read = (bytes, encoding = UTF8) => readSaved(Buffer.from(bytes), encoding);
const zip = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)]))));

describe("encodings", () => {
  test.each([
    ["windows-1252", "“Größe” für 5 €", createSinglebyteEncoder],
    ["windows-1251", "Файл не найден", createSinglebyteEncoder],
    ["gbk", "找不到订单文件", createMultibyteEncoder],
    ["shift_jis", "予定表が見つかりません", createMultibyteEncoder],
    ["euc-kr", "파일을 찾을 수 없음", createMultibyteEncoder],
  ])("%s is read when it is named, and pointed out when it is not", async (name, words, encoderOf) => {
    const text = `${LOG}${words}`;
    const bytes = encoderOf(name)(text);
    for (const saved of [bytes, gzipSync(bytes), zip({ "a.log": bytes })]) {
      expect(await read(saved, await loadEncoding(name))).toEqual({ text });
      expect((await read(saved)).warning).toMatch(/^Line 2 is not valid UTF-8.*--encoding/);
    }
  });

  test("a byte-order mark overrides the name, and a report may quote U+FFFD", async () => {
    const text = "It prints Gr\ufffd\ufffde for Größe";
    expect(await read(`\ufeff${text}`, await loadEncoding("gbk"))).toEqual({ text });
    expect(await read(Buffer.from(text, "utf16le"), await loadEncoding("utf-16le"))).toEqual({ text });
  });

  test("a mail in 8 bits names its own", async () => {
    const mail = "From: a@example.com\nSubject: Import\nContent-Type: text/plain; charset=iso-8859-1\n\nGröße\n";
    expect(await read(Buffer.from(mail, "latin1"))).toEqual({ text: "Import\n\nGröße\n" });
  });
});

describe("archives", () => {
  test("a zip gives its logs and documents, without what else it holds", async () => {
    const files = {
      "1.txt": LOG,
      "shot.png": PNG,
      "__MACOSX/._1.txt": "x",
      core: Buffer.alloc(99),
      "2.json": '{"body": "a\\nb"}',
    };
    expect((await read(zip(files))).text.split(/\n+/)).toEqual([LOG.trim(), "a", "b", ""]);
  });

  test("what unpacks to more than a report may hold is refused", async () => {
    const half = Buffer.alloc(MAX_REPORT_BYTES / 2 + 1, "x");
    const packed = gzipSync(half, { level: 1 });
    await expect(read(Buffer.concat([packed, packed]))).rejects.toMatchObject({ code: "too-large" });
    await expect(read(zip({ a: half, b: half }))).rejects.toMatchObject({ code: "too-large" });
  });

  test("a zip that understates a file's size is refused", async () => {
    const bytes = zip({ a: LOG.repeat(9000) });
    const sizeField = bytes.lastIndexOf("PK\x01\x02") + 24;
    bytes.writeUInt32LE(10, sizeField);
    await expect(read(bytes)).rejects.toThrow(/damaged/);
  });

  test("a damaged archive is read or refused, and never crashes", async () => {
    const whole = fc.constantFrom(gzipSync(LOG), zip({ "a.log": LOG, "b.log": LOG }));
    const property = fc.asyncProperty(whole, fc.nat(260), fc.uint8Array({ maxLength: 4 }), async (bytes, at, noise) => {
      const outcome = await read(Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + 2)])).catch(
        (error) => error,
      );
      expect("text" in outcome || outcome instanceof WherefixError).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each([
  ["a PDF", "%PDF-1.7\n1 0 obj"],
  ["a PNG image", PNG],
  ["a PNG image", zip({ "shot.png": PNG })],
  ["a JPEG image", Buffer.from("ffd8ffe000104a464946", "hex")],
  ["an office document", zip({ "[Content_Types].xml": "<Types/>" })],
  ["a tar archive", gzipSync(`${"a.log".padEnd(257, "\0")}ustar\0`)],
  ["no text file", zip({})],
])("says that it is %s", async (format, bytes) => {
  await expect(read(bytes)).rejects.toMatchObject({ code: "invalid-report", message: expect.stringContaining(format) });
});

test.each(["BMI is wrong", "PK must be unique", "%PDF is printed", "GIF export hangs", "RIFF chunks"])(
  "%j is text",
  async (text) => expect(await read(text)).toEqual({ text }),
);
