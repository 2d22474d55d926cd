export const CANVAS_ID = "canvas";

export const focusCanvas = (): void => document.getElementById(CANVAS_ID)?.focus({ preventScroll: true });

/** Tab goes from layer to layer on the canvas, so F6 is the way between the canvas and the panels that keeps the selection. */
export function focusNextRegion(step: 1 | -1): void {
  const regions = [...document.querySelectorAll("[data-region]")].filter((region) => region.checkVisibility());
  const index = regions.findIndex((region) => region.contains(document.activeElement));
  const next = regions.at((index + step) % regions.length);
  const entries = ["[role=tree]", "input", "[tabindex='0']"].map((selector) => next?.querySelector<HTMLElement>(selector));
  entries.find(Boolean)?.focus();
}
