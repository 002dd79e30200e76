import type { Syntax } from "../syntax.ts";
import { TAGGED } from "../tags.ts";
import { blank } from "./conditionals.ts";

/** The grammar takes `#if` only between statements, and not between a type's members. */
const CONDITIONAL = /^[ \t]*#(?:if|elseif|else|endif)\b.*/gm;

export const swift: Syntax = { ...TAGGED, prepare: (source) => source.replace(CONDITIONAL, blank) };
