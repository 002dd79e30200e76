import type { Encoder } from "../../models/encoder/encoder.ts";
import type { Report } from "../../report/report.ts";
import { placeDigest, reportDigest } from "./digest.ts";
import { functionSketch, reportSketch } from "./sketch.ts";

interface TextForms {
  report(report: Report): string;
  /** `document` is by `documentsOf`. With a report, the parts that it shares most with are kept. */
  place(document: string, report?: Report): string;
}

const FORMS: Record<NonNullable<Encoder["reads"]> | "whole", TextForms> = {
  whole: { report: ({ text }) => text, place: (document) => document },
  sketches: { report: reportSketch, place: functionSketch },
  digests: { report: reportDigest, place: placeDigest },
};

/** What an encoder was trained to read of a report and of a place. */
export function trainedFormsOf({ reads }: Encoder): TextForms {
  return FORMS[reads ?? "whole"];
}

/** What it reads when time is short. */
export function shortFormsFor({ reads }: Encoder): TextForms {
  return FORMS[reads ?? "digests"];
}
