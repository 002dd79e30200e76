import { WherefixError } from "./errors.ts";

export const MAX_REPORT_BYTES = 20 * 1024 * 1024;

/** Room for the largest report after JSON's escapes. */
export const MAX_REQUEST_BYTES = 2 * MAX_REPORT_BYTES;

export function reportTooLarge(): WherefixError {
  const limit = `${MAX_REPORT_BYTES / 2 ** 20} MB`;
  return new WherefixError("too-large", `The report is larger than ${limit}. Keep the part around the failure.`);
}

export const MAX_COVERAGE_BYTES = 100 * 1024 * 1024;

/** A larger file is data or generated code, and is left out. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** A notebook's outputs, such as images, do not count against `MAX_FILE_BYTES`, but must be read to be dropped. */
export const MAX_NOTEBOOK_BYTES = 50 * 1024 * 1024;

/** A bundle's source map holds its dependencies too. It is read only for a trace through that bundle. */
export const MAX_SOURCE_MAP_BYTES = 50 * 1024 * 1024;

/** How many of the newest commits count as history. */
export const MAX_COMMITS = 10_000;

/** A plain folder with more is a home folder or a disk, not a project. */
export const MAX_FOLDER_FILES = 500_000;
