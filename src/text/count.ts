/** `1 file`, `12,345 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  // `toLocaleString` loads ICU's data, which is a few per cent of a whole command.
  const digits = Number.isSafeInteger(amount)
    ? String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",")
    : amount.toLocaleString("en-US");
  return `${digits} ${amount === 1 ? singular : plural}`;
}
