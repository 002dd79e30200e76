import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Packages that are published without their repository's licence file, and a sibling that has it. */
const LICENSED_WITH: Record<string, string> = { "@ai-sdk/provider-utils": "../provider" };

/** Writes the licence of each package whose code is in the bundle beside it, and fails the build if one has none. */
export function bundledLicenses(fileName: string): Rolldown.Plugin {
  return {
    name: "bundled-licenses",
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
      const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
      const notices = [...folders].map(notice).sort();
      this.emitFile({
        type: "asset",
        fileName,
        source: ["# Licences of the bundled packages\n", ...notices].join("\n"),
      });
    },
  };
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const holder = name in LICENSED_WITH ? join(folder, LICENSED_WITH[name]!) : folder;
  const files = readdirSync(holder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0)
    throw new Error(`${name} has no licence file. List it in dependencies, which are not bundled.`);
  const texts = files.map((file) => readFileSync(join(holder, file), "utf8").trim());
  return `## ${name} ${version} (${license})\n\n\`\`\`\`text\n${texts.join("\n\n")}\n\`\`\`\`\n`;
}
