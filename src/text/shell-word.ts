/** Text as one word of a command: in the quotes that this system's shells understand, unless it needs none. */
export function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : quoted(text);
}

export function quoted(text: string): string {
  return process.platform === "win32" ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}
