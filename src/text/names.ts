/** `add` of `Invoice.Totals.add`. */
export function lastName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** `Invoice.Totals` of `Invoice.Totals.add`; empty for a plain name. */
export function ownerName(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf(".")));
}

/** `src/tax` of `src/tax/rates.py`; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** True of `rates.py` or `tax/rates.py`, and `src/tax/rates.py`. */
export function isEndOf(steps: string, path: string): boolean {
  return path === steps || path.endsWith(`/${steps}`);
}

/** `rates` of `src/tax/rates.test.ts`. */
export function stemOfPath(path: string): string {
  const start = path.lastIndexOf("/") + 1;
  const dot = path.indexOf(".", start + 1);
  return path.slice(start, dot < 0 ? undefined : dot);
}

/** How many steps two lists share at their ends. */
export function sharedEnding(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && shared < b.length && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}
