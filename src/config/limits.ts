/** A larger report is refused. */
export const MAX_REPORT_BYTES = 20 * 1024 * 1024;

/** A larger file is data or generated code, and is left out. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** How many of the newest commits count as history. */
export const MAX_COMMITS = 10_000;

/** A plain folder with more is a home folder or a disk, not a project. */
export const MAX_FOLDER_FILES = 500_000;
