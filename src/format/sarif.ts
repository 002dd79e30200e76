import manifest from "../../package.json" with { type: "json" };
import { isCallable } from "../code/outline.ts";
import type { PlaceHit, Result } from "../localize/result.ts";
import { printable, toJson } from "../text/printable.ts";
import { type Hit, isPlace, openingLine, singleList, summary, urlPath } from "./hit.ts";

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
    results: singleList(result).map(sarifResult),
    properties: { pipeline: result.pipeline, commit: result.commit },
  };
  return toJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, 2);
}

function sarifResult(hit: Hit) {
  const where = isPlace(hit) ? locationsOf(hit) : { locations: [{ physicalLocation: lineIn(hit, openingLine(hit)) }] };
  return {
    ruleId: RULE.id,
    level: RULE.defaultConfiguration.level,
    message: message(summary(hit, REASONS)),
    rank: hit.confidence === null ? undefined : Math.round(hit.confidence * 1000) / 10,
    ...where,
    properties: hit.repo ? { repo: hit.repo } : undefined,
  };
}

function lineIn({ path }: Hit, line = 1) {
  return {
    artifactLocation: { uri: urlPath(path), uriBaseId: "%SRCROOT%" },
    region: { startLine: line, endLine: line },
  };
}

function locationsOf(place: PlaceHit) {
  const { kind, name, startLine, endLine, focus } = place;
  // SARIF wants a context to be larger than its region.
  const contextRegion = endLine > startLine ? { startLine, endLine } : undefined;
  const logicalLocations = [{ fullyQualifiedName: name, kind: isCallable(place) ? "function" : kind }];
  return {
    locations: [{ physicalLocation: { ...lineIn(place, openingLine(place)), contextRegion }, logicalLocations }],
    relatedLocations: focus.slice(1).map((line, id) => ({ id, physicalLocation: lineIn(place, line) })),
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
