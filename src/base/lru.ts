/** A map that keeps only the entries that were used last. */
export class Lru<Key, Value> {
  /** A map keeps the order of insertion, so the least recently used entry comes first. */
  readonly #entries = new Map<Key, Value>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: Key): Value | undefined {
    const value = this.#entries.get(key);
    return value === undefined ? undefined : this.set(key, value);
  }

  /** Returns the value, for `lru.get(key) ?? lru.set(key, make())`. */
  set(key: Key, value: Value): Value {
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.#capacity) this.#entries.delete(this.#entries.keys().next().value!);
    return value;
  }

  /** The most recently used comes last. */
  values(): Value[] {
    return [...this.#entries.values()];
  }

  delete(key: Key): void {
    this.#entries.delete(key);
  }

  clear(): void {
    this.#entries.clear();
  }
}
