/** Where a thread is pinned: to a layer, with which it moves, or to a point of a page. */

import { leafAt, shownBox } from "../canvas/hit-test";
import type { Pointer, Stage } from "../canvas/stage";
import { artboardAt } from "../commands";
import { centredOn, centreOf, clamp, fromLocal, grow, holdsPoint, type Point, tidy, toLocal, viewOf } from "../geometry";
import type { CommentAnchor, EditorSession } from "../session";

/** Screen pixels that a pin keeps from the edge of the view. */
const EDGE = 48;

function anchorAt(session: EditorSession, point: Point, layerId: string | undefined): CommentAnchor {
  const box = layerId === undefined ? undefined : shownBox(session, layerId);
  const { x, y } = box ? toLocal(box, point) : point;
  return { x: tidy(x), y: tidy(y), ...(box ? { layerId } : { pageId: session.state.pageId }) };
}

export function commentAtPointer(stage: Stage, pointer: Pointer): void {
  const { session } = stage;
  const layerId = leafAt(stage, pointer, { evenLocked: true }) ?? artboardAt(session.state, pointer.point)?.id;
  session.setView({ openComment: anchorAt(session, pointer.point, layerId) });
}

/** On the selected layer, or else in the middle of the view. */
export function commentOnSelection(session: EditorSession): void {
  const [layerId] = session.state.selection;
  if (layerId) session.reveal([layerId]);
  const { camera, viewport } = session.state;
  const area = (layerId && shownBox(session, layerId)) || viewOf(camera, viewport);
  session.setView({ openComment: anchorAt(session, centreOf(area), layerId) });
}

function pageOf({ state: { layers, pageId } }: EditorSession, anchor: CommentAnchor): string | undefined {
  if (!anchor.layerId) return anchor.pageId ?? pageId;
  return layers.has(anchor.layerId) ? layers.pageOf(anchor.layerId) : undefined;
}

/** On the canvas. Nothing for a pin on another page, or whose layer is gone. */
export function pinPoint(session: EditorSession, anchor: CommentAnchor): Point | undefined {
  if (pageOf(session, anchor) !== session.state.pageId) return undefined;
  if (!anchor.layerId) return anchor;
  const box = shownBox(session, anchor.layerId);
  return box && fromLocal(box, { x: clamp(anchor.x, 0, box.w), y: clamp(anchor.y, 0, box.h) });
}

/** Opens a thread, and brings its pin into view. */
export function showThread(session: EditorSession, thread: CommentAnchor & { id: string }): void {
  session.showPage(pageOf(session, thread) ?? session.state.pageId);
  const { camera, viewport } = session.state;
  const point = pinPoint(session, thread);
  if (point && !holdsPoint(grow(viewOf(camera, viewport), -EDGE / camera.zoom), point))
    session.setCamera(centredOn(point, viewport, camera.zoom));
  session.setView({ openComment: thread.id });
}
