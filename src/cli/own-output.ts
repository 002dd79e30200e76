import { resolve } from "node:path";
import { WherefixError } from "../config/errors.ts";

export function requireOwnOutput(data: readonly string[], out: string): void {
  if (data.some((file) => resolve(file) === resolve(out))) {
    throw new WherefixError("invalid-option", `--out would overwrite the data set ${out}. Name another file.`);
  }
}
