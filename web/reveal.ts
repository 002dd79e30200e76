/** Scrolls `pane`, and never the page, until one of its elements that match is in view. */
export function reveal(pane: HTMLElement | null, selector: string): void {
  if (!pane) return;
  const view = pane.getBoundingClientRect();
  const boxes = [...pane.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  if (!boxes[0] || boxes.some(({ top, bottom }) => top >= view.top && bottom <= view.bottom)) return;
  pane.scrollBy({ top: boxes[0].top - view.top - view.height / 3 });
}

/** Puts the element of `pane` that matches at its top. */
export function startAt(pane: HTMLElement, selector: string): void {
  const box = pane.querySelector(selector)?.getBoundingClientRect();
  if (box) pane.scrollBy({ top: box.top - pane.getBoundingClientRect().top, behavior: "instant" });
}

/** Scrolls the page to the element in `root` that matches, unless that starts in the upper half of the window. */
export function bringIntoView(root: HTMLElement | null, selector: string): void {
  const element = root?.querySelector(selector);
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 2) element!.scrollIntoView();
}
