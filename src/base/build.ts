/** A digest of the source that this program was built from. The build puts it here. */
export const BUILD = process.env.WHEREFIX_BUILD ?? "unbuilt";
