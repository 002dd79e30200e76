import { existsSync } from "node:fs";

export const IS_WINDOWS = process.platform === "win32";

/** On Windows, only inside Git Bash, as in the workflow. Elsewhere there, `bash` is missing or starts Linux. */
export const HAS_BASH = !IS_WINDOWS || "MSYSTEM" in process.env;

/** As Windows and macOS do by default. */
export const ignoresCase = (folder: string) => existsSync(folder.toUpperCase());
