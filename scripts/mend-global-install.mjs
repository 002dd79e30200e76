// To build `npm install -g git+URL`, npm runs `npm install` in a temporary clone, and npm 11 lets that inherit -g
// (npm/cli#6984). It then installs no build tools, and replaces the new package's folder, dependencies included, with
// a link to the clone, which it is about to delete.
import { execSync } from "node:child_process";
import { copyFileSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { _PACOTE_NO_PREPARE_: isInClone, npm_config_global: isGlobal, npm_package_name: name } = process.env;

function install(cwd, choice) {
  execSync(`npm ci --global=false --prefix=. ${choice} --ignore-scripts --no-audit --no-fund`, { cwd });
}

if (isInClone && isGlobal === "true") {
  install(".", "--include=dev");
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const target = join(process.env.npm_config_global_prefix, modules, name);
  if (lstatSync(target).isSymbolicLink() && realpathSync(target) === realpathSync(".")) {
    unlinkSync(target);
    mkdirSync(target);
    for (const file of ["package.json", "package-lock.json"]) copyFileSync(file, join(target, file));
    install(target, "--include=prod --omit=dev --omit=peer");
  }
}
