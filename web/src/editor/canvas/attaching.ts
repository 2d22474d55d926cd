/** Which layer the end of a line attaches to. */

import { artboardAt } from "../commands";
import { boxHolds, grow, holdsRect, type Point } from "../geometry";
import { boxOf, type EditorState, isArtboard, isLine, isPainted, type Row } from "../room";
import { HIT_SLOP, layersAt } from "./hit-test";

/** A layer that covers more of its artboard than this is something to point into, except within `EDGE` screen pixels of its edge. */
const LARGE_SHARE = 1 / 4;
const EDGE = 20;

/**
 * The top layer at a point that does not hold the line's `otherEnd` too. Words or an icon stand for the card that they lie on.
 * `artboardId` is the line's own, beyond which it would be cut off.
 */
export function targetAt(
  state: EditorState,
  point: Point,
  line: { artboardId?: string; otherEnd?: Point; otherId?: string } = {},
) {
  const { layers, camera } = state;
  const { artboardId, otherEnd, otherId } = line;
  const artboard = artboardAt(state, point);
  if (artboardId && artboard?.id !== artboardId) return undefined;
  const isLarge = (row: Row) => artboard && boxOf(row).w * boxOf(row).h > boxOf(artboard).w * boxOf(artboard).h * LARGE_SHARE;
  const canBeTarget = (row: Row) =>
    !isArtboard(row) &&
    !isLine(row) &&
    (isPainted(row) || layers.children(row.id).length === 0) &&
    !(isLarge(row) && boxHolds(boxOf(row), point, -EDGE / camera.zoom));
  const under = layersAt(state, point, HIT_SLOP / camera.zoom);
  const [top, ...below] = under.filter((row) => canBeTarget(row) && !(otherEnd && !otherId && boxHolds(boxOf(row), otherEnd)));
  const other = layers.bounds(otherId ?? "");
  const isAroundOther = (row: Row) => other !== undefined && holdsRect(grow(boxOf(row), 1), other);
  if (!top || isAroundOther(top)) return undefined;
  const card = isPainted(top)
    ? undefined
    : below.find((row) => isPainted(row) && !isLarge(row) && holdsRect(grow(boxOf(row), 2), boxOf(top)));
  if (card && card.id === otherId) return undefined;
  return card && !isAroundOther(card) ? card.id : top.id;
}
