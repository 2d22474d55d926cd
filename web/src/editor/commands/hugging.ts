/** Which sides of a layer follow its words, its items or its container after a person's edit. The room does the measuring. */

import { type Size, tidy } from "../geometry";
import { boxOf, type Fields, type Row, type RowChanges } from "../room";
import { inherits } from "../text/linked-style";

export type Sizing = "fixed" | "hug" | "fill";

const ARTBOARD_MARGIN = 0.05;

export function widthSizing(layoutW: Sizing): RowChanges {
  return { layoutW, layoutMaxW: null, ...(layoutW === "hug" && { fitText: null }) };
}

export function heightSizing(layoutH: Sizing): RowChanges {
  return { layoutH, layoutMinH: null, ...(layoutH === "hug" && { fitText: null }) };
}

/** For a text made with a click: both sides hug, and it wraps at its artboard's margin. */
export function huggingBoth(row: Row, artboard: Row | undefined): Fields {
  if (!artboard) return { layoutW: "hug", layoutH: "hug" };
  const { x, w } = boxOf(artboard);
  const toMargin = x + w * (1 - ARTBOARD_MARGIN) - boxOf(row).x;
  return { layoutW: "hug", layoutH: "hug", layoutMaxW: Math.round(Math.max(toMargin, w / 8)) };
}

/** For a new text in a flow: it wraps at the width of a column or a cell, and in a row it takes what its words need. */
export function textInFlow(container: Row | undefined): Fields {
  const isRow = container?.layout === "flex" && !container.layoutDirection?.startsWith("column");
  return { layoutW: isRow ? "hug" : "fill", layoutH: "hug" };
}

/**
 * What goes with a change to a text's words, type or width, so that it hides none of them.
 * A text whose height nobody has set to fixed or hug starts to hug, but never gets lower than it is now.
 * One that has its height from a placeholder keeps that, and shrinks its words to fit.
 */
export function growing(row: Row): Fields {
  if (row.kind !== "text" || row.layoutH || row.fitText) return {};
  return inherits(row, "h") ? { fitText: true } : { layoutH: "hug", layoutMinH: boxOf(row).h };
}

/** Resizes a text. A side that changes alone becomes fixed. When both change, a height that hugs takes the new one as its least. */
export function textSize(row: Row, { w, h }: Size): RowChanges {
  const before = boxOf(row);
  const hasNewHeight = h !== tidy(before.h);
  if (w === tidy(before.w)) return hasNewHeight ? { h, ...heightSizing("fixed") } : {};
  const width = { w, ...widthSizing("fixed"), ...growing(row) };
  if (!hasNewHeight) return width;
  return (width.layoutH ?? row.layoutH) === "hug"
    ? { ...width, h, layoutH: "hug", layoutMinH: h }
    : { ...width, h, ...(row.layoutH && { layoutH: "fixed" }) };
}

/** Resizes any other layer. A side that changes becomes fixed, and one that does not goes on hugging or filling. */
export function shapeSize(row: Row, { w, h }: Size): RowChanges {
  const before = boxOf(row);
  return {
    ...(w !== tidy(before.w) && { w, ...(row.layoutW && { layoutW: "fixed" }) }),
    ...(h !== tidy(before.h) && { h, ...(row.layoutH && { layoutH: "fixed" }) }),
  };
}
