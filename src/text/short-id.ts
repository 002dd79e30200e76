/** As much of a commit's id as people read and type. */
export const shortId = (commit: string) => commit.slice(0, 7);
