#!/usr/bin/env node
// The program by a short name, for a checkout. `wherefix` itself is the CommonJS file, which Node starts 8 ms sooner.
import { createRequire } from "node:module";

createRequire(import.meta.url)("./command/start.cjs");
