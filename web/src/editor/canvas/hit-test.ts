import { artboardAt, groupAngle, shapesIn } from "../commands";
import {
  type Box,
  boxAround,
  boxHolds,
  boxOverlaps,
  grow,
  holdsPoint,
  holdsRect,
  ORIGIN,
  overlaps,
  type Point,
  type Rect,
  toLocal,
} from "../geometry";
import {
  boxOf,
  type EditorState,
  hasLayout,
  inPaintOrder,
  isArtboard,
  isConnector,
  isGroup,
  isPainted,
  type RoomClient,
  type Row,
  shownRow,
} from "../room";
import { isOnPaths } from "./ink";
import type { Pointer, Stage } from "./stage";

/** How near, in screen pixels, counts as on a thin thing. */
export const HIT_SLOP = 5;

/** The box that a layer is drawn in this instant. Only the renderer knows where a connector runs. */
export function shownBox(room: RoomClient, id: string): Box | undefined {
  const row = shownRow(room.state, id);
  if (!row) return undefined;
  if (isGroup(row)) {
    const { layers } = room.state;
    return boxAround(
      shapesIn(layers, [id]).flatMap((shape) => shownBox(room, shape.id) ?? []),
      groupAngle(layers, row),
    );
  }
  const fragment = isConnector(row) ? room.fragments.get(id) : undefined;
  return fragment?.fixed ? { ...fragment.fixed, w: fragment.w, h: fragment.h, rot: 0 } : boxOf(row);
}

/** The frame around layers: a single one's own box, else the upright box around them all. */
export function shownFrame(room: RoomClient, ids: readonly string[]): Box | undefined {
  const boxes = ids.flatMap((id) => shownBox(room, id) ?? []);
  return boxes.length === 1 ? boxes[0] : boxAround(boxes, 0);
}

function covers(stage: Stage, row: Row, { point }: Pointer): boolean {
  const slop = HIT_SLOP / stage.room.state.camera.zoom;
  const isOnInk = () => isOnPaths(row, stage.room.fragments.get(row.id), point, slop);
  if (isConnector(row) || (row.kind === "path" && row.keepsOrder)) return isOnInk();
  const box = boxOf(row);
  const local = toLocal(box, point);
  const own = { ...ORIGIN, w: box.w, h: box.h };
  if (row.kind === "path") return holdsPoint(grow(own, slop + 2 * (row.strokeW ?? 0)), local) && isOnInk();
  if (!holdsPoint(Math.min(box.w, box.h) < 2 * slop ? grow(own, slop) : own, local)) return false;
  const isRound = (row.shape === "ellipse" || row.shape === "circle") && Math.min(box.w, box.h) >= 2 * slop;
  if (isRound && Math.hypot((2 * local.x) / box.w - 1, (2 * local.y) / box.h - 1) > 1) return false;
  // A shape with only a stroke is hit on its edge, so that what shows through it can be picked.
  const isHollow =
    row.stroke &&
    row.strokeW &&
    !(row.bg || row.grad || row.image || row.text || row.data || row.icon || row.qr || hasLayout(row)) &&
    !isRound;
  return !isHollow || !holdsPoint(grow(own, -slop - (row.strokeW ?? 0)), local);
}

/** The top layer under the pointer that is no group or artboard nor, unless asked for, locked. */
export function leafAt(stage: Stage, pointer: Pointer, { evenLocked = false } = {}): string | undefined {
  const { layers, pageId, selection } = stage.room.state;
  // A container that paints nothing lets what shows through it be picked, until it is selected.
  let seenThrough: string | undefined;
  const search = (rows: readonly Row[]): string | null | undefined => {
    for (const row of inPaintOrder(rows).reverse()) {
      if (row.hidden || (row.locked && !evenLocked)) continue;
      const isOverArtboard = isArtboard(row) && holdsPoint(boxOf(row), pointer.point);
      if (isArtboard(row) && !isOverArtboard && row.clipChildren !== false) continue;
      const found = search(layers.rows(layers.children(row.id)));
      // An artboard hides what lies under it.
      if (found || isOverArtboard) return found ?? null;
      if (isArtboard(row) || isGroup(row) || !covers(stage, row, pointer)) continue;
      if (isPainted(row) || layers.children(row.id).length === 0 || selection.includes(row.id)) return row.id;
      seenThrough ??= row.id;
    }
    return undefined;
  };
  const roots = layers.roots(pageId);
  return search(roots.filter((row) => !isArtboard(row))) ?? search(roots.filter(isArtboard)) ?? seenThrough;
}

/** The layers whose boxes hold a point, give or take `slop`, from the top down to the artboard. Groups have no box. */
export function layersAt(state: EditorState, point: Point, slop = 0): Row[] {
  const { layers, pageId } = state;
  const holds = (row: Row) => boxHolds(boxOf(row), point, slop);
  const search = (rows: readonly Row[]): Row[] =>
    rows.flatMap((row) =>
      row.hidden ? [] : [...(!isGroup(row) && holds(row) ? [row] : []), ...search(layers.rows(layers.children(row.id)))],
    );
  const artboard = artboardAt(state, point);
  return search([...(artboard ? [artboard] : []), ...layers.roots(pageId).filter((row) => !isArtboard(row))]).reverse();
}

/** From the outermost group or container around a leaf down to the leaf itself. */
export function pickPath({ layers }: EditorState, leafId: string): string[] {
  return [
    ...layers
      .ancestors(leafId)
      .filter((id) => !isArtboard(layers.get(id)))
      .reverse(),
    leafId,
  ];
}

/** What a click picks: the outermost group or container that the selection is not already inside, or with Ctrl the leaf itself. */
export function pickAt(stage: Stage, pointer: Pointer, options?: { evenLocked: boolean }): string | undefined {
  const { state } = stage.room;
  const leafId = leafAt(stage, pointer, options);
  if (leafId === undefined || pointer.mod) return leafId;
  const entered = new Set(state.selection.flatMap((id) => state.layers.ancestors(id)));
  return pickPath(state, leafId).find((id) => !entered.has(id)) ?? leafId;
}

/** What a marquee takes: artboards that it surrounds, and any other top-level layer that it touches. */
export function layersWithin(room: RoomClient, rect: Rect): string[] {
  const { layers, pageId } = room.state;
  const isFree = (row: Row) => !row.hidden && !row.locked;
  const touches = (row: Row): boolean =>
    isFree(row) &&
    (isGroup(row) ? layers.rows(layers.children(row.id)).some(touches) : boxOverlaps(shownBox(room, row.id) ?? boxOf(row), rect));
  return layers
    .roots(pageId)
    .filter(isFree)
    .flatMap((row) => {
      if (!isArtboard(row)) return touches(row) ? row : [];
      if (holdsRect(rect, boxOf(row))) return row;
      return overlaps(rect, boxOf(row)) ? layers.rows(layers.children(row.id)).filter(touches) : [];
    })
    .map((row) => row.id);
}
