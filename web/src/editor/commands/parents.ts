/** Puts new and existing layers into a parent: in its flow, or at a place of their own. */

import { ORIGIN, plus, type Size } from "../geometry";
import {
  type Anchor,
  boxOf,
  type Edit,
  type EditorState,
  type Fields,
  hasLayout,
  isArtboard,
  isBox,
  isGroup,
  isMaster,
  type LayerTree,
  type Operation,
  type Patch,
  type Slot,
  storedPageOf,
} from "../room";

export interface Home {
  parentId: string | null;
  isInFlow: boolean;
}

/** The fields that tie an item to one place in one container. */
export const PLACE_FIELDS = [
  "layoutOrder",
  "layoutAbsolute",
  "layoutX",
  "layoutY",
  "layoutAngle",
  "layoutRow",
  "layoutColumn",
  "layoutArea",
] as const;

export const homeOf = (layers: LayerTree, id: string): Home => ({ parentId: layers.parentOf(id), isInFlow: layers.isInFlow(id) });

export const together = (edits: readonly Edit[]): Edit => ({
  layerOperations: edits.flatMap((edit) => edit.layerOperations ?? []),
  layerPatches: edits.flatMap((edit) => edit.layerPatches ?? []),
});

/** The fields that put a new layer inside a parent, or loose on the page. */
export function ownersFor({ layers, pageId }: EditorState, parentId: string | null, isInFlow = false): Fields {
  const [parent, artboard] = [layers.get(parentId ?? ""), layers.artboardOf(parentId ?? "")];
  return {
    ...(artboard && { frame: artboard.id }),
    ...(parent && isGroup(parent) && { group: parent.id }),
    ...(parent && (isInFlow || isBox(parent)) && { layoutOwner: parent.id }),
    ...(!isInFlow && isBox(parent) && hasLayout(parent) && { layoutAbsolute: true }),
    ...(storedPageOf(pageId) !== layers.pages.defaultId && { pageId: storedPageOf(pageId) }),
  };
}

/** Out of a flow, the layer stays where it is, or moves `by` an offset. In one, it gives up any grid cell of its own, so that its place decides. */
export function reparenting(layers: LayerTree, id: string, { parentId, isInFlow }: Home, anchor: Anchor = {}, by = ORIGIN): Edit {
  const [row = { id }, parent] = [layers.get(id), layers.get(parentId ?? "")];
  const to = isArtboard(parent) && !isInFlow ? { artboardId: parentId } : { parentId };
  const layerOperations: Operation[] = [{ op: "reparent", id, ...to, ...anchor }];
  if (by.x !== 0 || by.y !== 0) layerOperations.push({ op: "move", id, dx: by.x, dy: by.y });
  const unset = (["layoutAbsolute", "layoutRow", "layoutColumn", "layoutArea"] as const).filter((field) => row[field]);
  const { x, y } = plus(boxOf(row), by);
  const layerPatches: Patch[] = [];
  if (isInFlow && unset.length > 0) layerPatches.push({ id, unset });
  if (isInFlow || !isBox(parent) || !hasLayout(parent)) return { layerOperations, layerPatches };
  // It is in the flow until the patch, and cannot be moved there.
  return { layerOperations: layerOperations.slice(0, 1), layerPatches: [{ id, set: { layoutAbsolute: true, x, y } }] };
}

/** Puts layers at one place of a flow, in the order given. */
export function intoSlot(layers: LayerTree, ids: readonly string[], { ownerId, anchor }: Slot): Edit {
  const home = { parentId: ownerId, isInFlow: true };
  return together((anchor.afterId ? ids.toReversed() : ids).map((id) => reparenting(layers, id, home, anchor)));
}

/** Layers, given lowest first, with the items of each flow last and in that flow's order. */
export function inFlowOrder(layers: LayerTree, ids: readonly string[]): string[] {
  const given = new Set(ids);
  const owners = new Set(ids.flatMap((id) => (layers.isInFlow(id) && layers.parentOf(id)) || []));
  const items = [...owners].flatMap((ownerId) => layers.flowOf(ownerId).flatMap(({ id }) => (given.has(id) ? id : [])));
  return [...ids.filter((id) => !layers.isInFlow(id)), ...items];
}

/** Whether a container is so large that it belongs beside another, and not in it. */
export const isItsLike = (container: Size, other: Size): boolean => container.w * container.h > (other.w * other.h) / 3;

/**
 * Where something new goes if the selection is in a layout: last in a selected container, or after a selected item.
 * A `pasted` container of this size may go beside a selected one. A master's own flow takes nothing, as that would move every slide's content.
 */
export function selectedSlot({ layers, selection }: EditorState, pasted?: Size): Slot | undefined {
  const id = inFlowOrder(layers, layers.outermost(selection)).at(-1) ?? "";
  const ownerId = layers.parentOf(id);
  const row = selection.length === 1 ? layers.get(id) : undefined;
  if (row && hasLayout(row) && !isMaster(row) && !(pasted && isItsLike(pasted, boxOf(row)))) return { ownerId: id, anchor: {} };
  return ownerId !== null && layers.isInFlow(id) && !isMaster(layers.get(ownerId))
    ? { ownerId, anchor: { afterId: id } }
    : undefined;
}
