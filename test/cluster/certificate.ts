import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Makes the certificate of every node. Node.js reads its authorities at start, so this runs before the tests' process. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "wherefix-certificate-"));
  const subject = ["-subj", "/CN=node", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"];
  const files = ["-keyout", "node.key", "-out", "node.pem"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], {
    cwd: folder,
    stdio: "pipe",
  });
  process.env.NODE_EXTRA_CA_CERTS = join(folder, "node.pem");
  return () => rmSync(folder, { recursive: true });
}
