import manifest from "../../package.json" with { type: "json" };
import type { Result } from "../localize/result.ts";
import { printable, toJson } from "../text/printable.ts";
import { type Hit, isUnit, openingLine, places, summary, urlPath } from "./hit.ts";

const RULE = {
  id: "likely-fix-location",
  shortDescription: { text: "Code that the report probably asks to change" },
  fullDescription: {
    text: "wherefix ranked this code among the places that a fix for the report is most likely to edit.",
  },
  help: {
    text: "Read the places in the order of their rank. Each message gives the reasons; none means that the code is wrong.",
  },
  defaultConfiguration: { level: "note" },
};

const REASONS = 3;

/** A SARIF 2.1.0 log with one note a hit, best first. */
export function formatSarif(result: Result): string {
  const notifications = result.warnings.map((warning) => ({ level: "warning", message: message(warning) }));
  const run = {
    tool: { driver: { name: manifest.name, version: manifest.version, rules: [RULE] } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results: places(result).map(sarifResult),
    properties: { pipeline: result.pipeline, commit: result.commit },
  };
  return toJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, 2);
}

function sarifResult(hit: Hit) {
  const physicalLocation = {
    artifactLocation: { uri: urlPath(hit.path), uriBaseId: "%SRCROOT%" },
    region: { startLine: openingLine(hit) ?? 1, endLine: isUnit(hit) ? hit.endLine : undefined },
  };
  const logicalLocations = isUnit(hit) ? [{ fullyQualifiedName: hit.name, kind: "function" }] : undefined;
  return {
    ruleId: RULE.id,
    level: RULE.defaultConfiguration.level,
    message: message(summary(hit, REASONS)),
    rank: hit.confidence === null ? undefined : Math.round(hit.confidence * 1000) / 10,
    locations: [{ physicalLocation, logicalLocations }],
    properties: hit.repo ? { repo: hit.repo } : undefined,
  };
}

/** In SARIF's plain text, square brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}
