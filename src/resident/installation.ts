import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { stampOfFiles } from "../base/stamp.ts";
import { NATIVE_PACKAGES } from "../models/onnx/native-packages.ts";

const load = createRequire(import.meta.url);

/** What a process loads once, or loads later and expects to be of its own build. */
const PARTS = [
  load.resolve("#workers/command/resident.cjs"),
  dirname(load.resolve("#models/fast.json")),
  // Installing or removing a native runtime changes a model's last digits.
  ...Object.values(NATIVE_PACKAGES).flatMap((name) =>
    load.resolve.paths(name)!.map((folder) => join(folder, name, "package.json")),
  ),
];

const atStart = stampOfFiles(PARTS);

/** Whether a new process could behave otherwise than this one, as after an upgrade. */
export function isOutdated(): boolean {
  return stampOfFiles(PARTS) !== atStart;
}
