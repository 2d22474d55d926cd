/** Where the camera goes to show something. */

import {
  type Camera,
  centredOn,
  centreOf,
  fitting,
  holdsPoint,
  holdsRect,
  isSameSize,
  minus,
  overlaps,
  type Point,
  plus,
  type Rect,
  viewOf,
} from "../geometry";
import type { LayerTree } from "./layer-tree";
import { isMastersPage, storedPageOf } from "./masters-page";
import { boxOf } from "./rows";
import type { EditorState } from "./state";

export interface Place {
  pageId: string;
  bounds?: Rect;
}

/** The page of the first of these layers, and where those on it lie. Slides come before masters, since they show both. */
export function placeOf(layers: LayerTree, ids: readonly string[]): Place | undefined {
  const known = ids.filter((id) => layers.has(id));
  if (known[0] === undefined) return undefined;
  const pageId = layers.pageOf(known.find((id) => !isMastersPage(layers.pageOf(id))) ?? known[0]);
  return { pageId, bounds: layers.boundsOfAll(known.filter((id) => layers.pageOf(id) === pageId)) };
}

/** Where to go to see that these layers have changed or gone. Nowhere, if that is in view already. */
export function placeOfUnseen(state: EditorState, before: LayerTree, ids: readonly string[]): Place | undefined {
  const { layers, pageId, camera, viewport } = state;
  const tree = ids.some((id) => layers.has(id)) ? layers : before;
  const isSeen = (id: string) => {
    const bounds = tree.bounds(id);
    return bounds !== undefined && tree.pageOf(id) === pageId && overlaps(viewOf(camera, viewport), bounds);
  };
  const place = ids.some(isSeen) ? undefined : placeOf(tree, ids);
  return layers.pages.list.some(({ id }) => id === storedPageOf(place?.pageId ?? "")) ? place : undefined;
}

/** Moves no more than it must. */
function cameraShowing({ camera, viewport, following }: EditorState, bounds: Rect): Camera {
  const isLegible = Math.max(bounds.w, bounds.h) * camera.zoom >= (following ? viewport.w / 3 : 24);
  if (!isLegible) return fitting(bounds, viewport, 1);
  if (holdsRect(viewOf(camera, viewport), bounds)) return camera;
  return centredOn(centreOf(bounds), viewport, fitting(bounds, viewport, camera.zoom).zoom);
}

export function cameraFittingPage({ layers, pageId, viewport }: EditorState): Camera {
  const bounds = layers.boundsOfAll(layers.roots(pageId).flatMap((row) => (row.hidden ? [] : row.id)));
  return fitting(bounds ?? { x: 0, y: 0, w: 1920, h: 1080 }, viewport, 1);
}

/** The view that has gone to a place. What is selected on another page is let go. */
export function viewOfPlace(state: EditorState, { pageId, bounds }: Place): Pick<EditorState, "pageId" | "camera" | "selection"> {
  const { layers, selection, camera } = state;
  return {
    pageId,
    camera: bounds ? cameraShowing(state, bounds) : camera,
    selection: pageId === state.pageId ? selection : selection.filter((id) => layers.pageOf(id) === pageId),
  };
}

export const cameraKeeping = ({ camera, viewport }: EditorState, point: Point): Camera =>
  holdsPoint(viewOf(camera, viewport), point) ? camera : centredOn(point, viewport, camera.zoom);

/** The camera that goes along with the slide that the person is typing on or has zoomed to, which lay elsewhere `before`. */
export function cameraStayingOnSlide({ layers, pageId, camera, viewport, typing }: EditorState, before: LayerTree): Camera {
  const view = viewOf(camera, viewport);
  const isZoomedTo = (box: Rect) => holdsPoint(box, centreOf(view)) && (box.w >= view.w / 2 || box.h >= view.h / 2);
  const typedOn = typing && before.artboardOf(typing.fresh?.frame ?? typing.id);
  const was = typedOn || before.artboards(pageId).findLast((row) => !row.hidden && isZoomedTo(boxOf(row)));
  const now = was && layers.get(was.id);
  if (!was || !now || layers.pageOf(now.id) !== pageId || !isSameSize(boxOf(was), boxOf(now))) return camera;
  const by = minus(boxOf(now), boxOf(was));
  return by.x === 0 && by.y === 0 ? camera : { ...camera, ...plus(camera, by) };
}
