// Which lines to show within a budget. Each token has a price, and a line is bought if its worth exceeds its cost. For
// one price the best choice is exact; the price is then lowered until the budget is spent.

/** Lines to choose from. The first is shown whenever any is, since it says what the others belong to. */
export interface Offer {
  /** The tokens of its heading. */
  readonly fixedCost: number;
  readonly costs: readonly number[];
  /** For each line, the chance that the edit falls there. */
  readonly worths: readonly number[];
}

/** For each offer, its chosen lines, from 0 and ascending. */
export type LineSelection = readonly (readonly number[])[];

/** In tokens. A gap takes only one, but costs a reader as much as two or three lines. */
const GAP_COST = 25;
/** A token that adds less to the chance is not worth reading, whatever the budget. */
const LEAST_PRICE = 3e-6;
const HALVINGS = 12;

/** The most profitable lines of an offer, by Viterbi's algorithm over "shown" and "left out". */
function bestLines({ fixedCost, costs, worths }: Offer, price: number, isRequired: boolean): number[] {
  const gain = (line: number) => worths[line]! - price * costs[line]!;
  let shown = gain(0) - price * fixedCost;
  let hidden = -Infinity;
  const before = costs.map(() => ({ ifShown: true, ifHidden: true }));
  for (let line = 1; line < costs.length; line++) {
    const resumed = hidden - price * GAP_COST;
    before[line] = { ifShown: shown >= resumed, ifHidden: shown >= hidden };
    [shown, hidden] = [Math.max(shown, resumed) + gain(line), Math.max(shown, hidden)];
  }
  // A cut end is a gap with one edge.
  hidden -= (price * GAP_COST) / 2;
  if (Math.max(shown, hidden) <= 0 && !isRequired) return [];
  const lines: number[] = [];
  for (let line = costs.length - 1, isShown = shown >= hidden; line >= 0; line--) {
    if (isShown) lines.push(line);
    isShown = isShown ? before[line]!.ifShown : before[line]!.ifHidden;
  }
  return lines.reverse();
}

/** The selection with the highest worth that `fits`. It has at least the first line of the first offer. */
export function selectLines(offers: readonly Offer[], fits: (selection: LineSelection) => boolean): LineSelection {
  const at = (price: number) => offers.map((offer, i) => bestLines(offer, price, i === 0));
  if (fits(at(LEAST_PRICE))) return at(LEAST_PRICE);
  let [cheap, dear] = [LEAST_PRICE, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const price = Math.sqrt(cheap * dear);
    if (fits(at(price))) dear = price;
    else cheap = price;
  }
  const affordable = fits(at(dear)) ? at(dear) : offers.map((_, i) => (i === 0 ? [0] : []));
  return toppedUp(affordable, at(cheap), fits);
}

/** Lines of equal worth come all at once, and may be too many. Then the first of them fill what is left. */
function toppedUp(
  selection: LineSelection,
  wanted: LineSelection,
  fits: (selection: LineSelection) => boolean,
): LineSelection {
  const offer = wanted.findIndex((lines, i) => lines.length > selection[i]!.length);
  if (offer < 0) return selection;
  const own = new Set(selection[offer]);
  const more = wanted[offer]!.filter((line) => !own.has(line));
  const withFirst = (count: number) =>
    selection.with(
      offer,
      [...own, ...more.slice(0, count)].sort((a, b) => a - b),
    );
  return withFirst(mostThatFit(more.length, (count) => fits(withFirst(count))));
}

/** The highest count up to `limit` that `fits`, or 0. */
export function mostThatFit(limit: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
