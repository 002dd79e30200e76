/** Computes something once per owner, such as a corpus or a query, and keeps it as long as the owner lives. */
export function oncePer<Owner extends object, T>(compute: (owner: Owner) => T): (owner: Owner) => T {
  const known = new WeakMap<Owner, T>();
  return (owner) => {
    let value = known.get(owner);
    if (value === undefined && !known.has(owner)) {
      value = compute(owner);
      known.set(owner, value);
    }
    return value!;
  };
}

/** The value under `key`, made and stored if there is none. */
export function remember<K, V>(map: Map<K, V>, key: K, make: (key: K) => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make(key);
    map.set(key, value);
  }
  return value;
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** A limit for `remembering` names from reports, of which a resident process meets ever more. */
export const REMEMBERED_NAMES = 100_000;

/** V8 copies a shorter slice by itself. */
const SHORTEST_VIEW = 13;

/** A copy of a slice. The slice itself is a view that keeps the whole string alive, which may be a 20 MB log. */
export function detached(text: string): string {
  return text.length < SHORTEST_VIEW ? text : [text[0], text.slice(1)].join("");
}

/** `compute` with its results kept, until there are `limit` of them and it starts afresh. */
export function remembering<T, Key = string>(limit: number, compute: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= limit) known.clear();
      // The value may hold slices of the key, so it is made from the copy too.
      const kept = typeof key === "string" ? (detached(key) as Key) : key;
      value = compute(kept);
      known.set(kept, value);
    }
    return value;
  };
}

/** `compute` with all its results kept. */
export function memoized<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  return remembering(Infinity, compute);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}
