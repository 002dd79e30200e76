import { KEYWORDS } from "../report/mentions/vocabulary.ts";

/** Words that any report has. Those that are never indexed, such as "the", are not repeated here. */
const FILLER = new Set(
  `about above actual actually after again all already also always am another any anything appear appears around
  because before behavior behaviour being below both bug cannot could currently did didn doesn doing don done each
  either else etc even ever every example expect expected following get gets getting give gives got happen happens hello
  here hi however instead isn issue just know let like ll look looks made make makes many may maybe might more most much
  must need needs never now off once one only other out over own please possible probably problem re really reproduce
  said same say says see seem seems seen since some something still such sure take thank thanks thing things think
  though through too tried try trying under until up use used uses using ve very via want way well where whether while
  why within without won work working works yes yet`.split(/\s+/),
);

/** A keyword or a word of no content can weigh in a score, but tells a reader nothing. */
export function isFiller(word: string): boolean {
  const lower = word.toLowerCase();
  return FILLER.has(lower) || KEYWORDS.has(lower) || KEYWORDS.has(word);
}
