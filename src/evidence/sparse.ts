/** A feature that is zero for all but a few units or files, so that its cost does not grow with the repository. */
export class Sparse {
  readonly entries = new Map<number, number>();

  get(id: number): number {
    return this.entries.get(id) ?? 0;
  }

  /** Rounds as a feature in an array is rounded. */
  set(id: number, value: number): void {
    this.entries.set(id, Math.fround(value));
  }

  add(id: number, value: number): void {
    this.set(id, this.get(id) + value);
  }

  raise(id: number, value: number): void {
    if (value > this.get(id)) this.set(id, value);
  }
}
