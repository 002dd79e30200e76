// What the command line does with a report's address or file, for a page that can do neither itself.
import { UTF8 } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { MAX_REPORT_BYTES, reportTooLarge } from "../base/limits.ts";
import { readCoverage } from "../coverage/read.ts";
import { fetchIssue } from "../github/issue.ts";
import { parseIssueUrl } from "../github/issue-url.ts";
import { readSaved } from "../report/containers/file.ts";
import { refuseUnreadable } from "../report/read.ts";
import { withoutSecrets } from "../text/secrets/secrets.ts";

/** A client may read the served repository, but not all else that the server's token opens. */
export async function readIssue(url: string, github: string | null, signal?: AbortSignal) {
  const issue = parseIssueUrl(url);
  const isOwn =
    issue && `${issue.host}/${issue.owner}/${issue.repo}`.toLowerCase() === github?.split("//")[1]?.toLowerCase();
  try {
    const { report } = await fetchIssue(url, { signal, isAnonymous: !isOwn });
    return { report };
  } catch (error) {
    if (isOwn || !(error instanceof WherefixError) || error.code === "invalid-report") throw error;
    const [cause] = error.message.split(". ");
    const advice = "Another repository's issues are read without a token, so paste the text of a private one.";
    throw new WherefixError(error.code, `${cause}. ${advice}`);
  }
}

export async function decodeFile(bytes: Buffer) {
  if (bytes.length > MAX_REPORT_BYTES) throw reportTooLarge();
  const saved = await readSaved(bytes, UTF8);
  refuseUnreadable(saved.text);
  return { ...saved, isCoverage: await readCoverage(saved.text, "The file").then(Boolean, () => false) };
}

export function redact(report: string) {
  refuseUnreadable(report);
  return { report: withoutSecrets(report) };
}
