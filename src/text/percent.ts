/** Never 0% or 100%, which would claim a certainty. */
export function percent(confidence: number): string {
  const rounded = Math.round(confidence * 100);
  return rounded < 1 ? "<1%" : `${Math.min(rounded, 99)}%`;
}
