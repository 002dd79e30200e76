import type { Syntax } from "../syntax.ts";
import { TAGGED } from "../tags.ts";
import { resolveConditionals } from "./conditionals.ts";

export const objc: Syntax = { ...TAGGED, prepare: resolveConditionals };
