import type { Syntax } from "../syntax.ts";
import { TAGGED } from "../tags.ts";

/** The grammar knows the constructor `new empty()` only in its older form, `Cart.empty()`. */
const NAMED_CONSTRUCTOR = /(?<=^ {2}(?:const )?)new (?=[_a-z]\w*\()/gm;

export const dart: Syntax = { ...TAGGED, prepare: (source) => source.replace(NAMED_CONSTRUCTOR, "Any.") };
