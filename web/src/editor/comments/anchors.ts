/** Where a thread is pinned: to a layer, with which it moves, or to a point of a page. */

import { leafAt, shownBox } from "../canvas/hit-test";
import type { Pointer, Stage } from "../canvas/stage";
import { artboardAt } from "../commands";
import { centredOn, centreOf, clamp, fromLocal, grow, holdsPoint, type Point, tidy, toLocal, viewOf } from "../geometry";
import { type CommentAnchor, isMastersPage, type RoomClient, storedPageOf } from "../room";

/** Screen pixels that a pin keeps from the edge of the view. */
const EDGE = 48;

function anchorAt(room: RoomClient, point: Point, pointedId: string | undefined): CommentAnchor {
  const { layers, pageId } = room.state;
  // A page of masters is not stored, so there a comment is pinned to a master.
  const layerId = pointedId ?? (isMastersPage(pageId) ? layers.artboards(pageId)[0]?.id : undefined);
  const box = layerId === undefined ? undefined : shownBox(room, layerId);
  const { x, y } = box ? toLocal(box, point) : point;
  return { x: tidy(x), y: tidy(y), ...(box ? { layerId } : { pageId: storedPageOf(pageId) }) };
}

export function commentAtPointer(stage: Stage, pointer: Pointer): void {
  const { room } = stage;
  const layerId = leafAt(stage, pointer, { evenLocked: true }) ?? artboardAt(room.state, pointer.point)?.id;
  room.setView({ openComment: anchorAt(room, pointer.point, layerId) });
}

/** Starts a thread on the selected layer, or else in the middle of the view. */
export function commentOnSelection(room: RoomClient): void {
  const [layerId] = room.state.selection;
  if (layerId) room.reveal([layerId]);
  const { camera, viewport } = room.state;
  const area = (layerId && shownBox(room, layerId)) || viewOf(camera, viewport);
  room.setView({ openComment: anchorAt(room, centreOf(area), layerId) });
}

function pageOf({ state: { layers, pageId } }: RoomClient, anchor: CommentAnchor): string | undefined {
  if (!anchor.layerId) return anchor.pageId ?? pageId;
  return layers.has(anchor.layerId) ? layers.pageOf(anchor.layerId) : undefined;
}

/** Where a pin is on the canvas. Nothing for a pin on another page, or whose layer is gone. */
export function pinPoint(room: RoomClient, anchor: CommentAnchor): Point | undefined {
  if (pageOf(room, anchor) !== room.state.pageId) return undefined;
  if (!anchor.layerId) return anchor;
  const box = shownBox(room, anchor.layerId);
  return box && fromLocal(box, { x: clamp(anchor.x, 0, box.w), y: clamp(anchor.y, 0, box.h) });
}

/** Opens a thread, and brings its pin into view. */
export function showThread(room: RoomClient, thread: CommentAnchor & { id: string }): void {
  room.showPage(pageOf(room, thread) ?? room.state.pageId);
  const { camera, viewport } = room.state;
  const point = pinPoint(room, thread);
  if (point && !holdsPoint(grow(viewOf(camera, viewport), -EDGE / camera.zoom), point))
    room.setCamera(centredOn(point, viewport, camera.zoom));
  room.setView({ openComment: thread.id });
}
