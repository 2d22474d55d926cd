import {
  artboardAt,
  connectorsAmong,
  describe,
  duplication,
  inFlowOrder,
  intoSlot,
  moveBy,
  reattaching,
  rememberCopies,
  tellOfLock,
  together,
  unlockedSelection,
  withEmptiedGroups,
  withUniqueRoles,
} from "../../commands";
import { type Axis, centreOf, minus, ORIGIN, type Point, plus, tidy } from "../../geometry";
import {
  type EditorState,
  isArtboard,
  isConnector,
  isGroup,
  type LayerTree,
  type Operation,
  type Patch,
  type Slot,
} from "../../room";
import { SlotFinder } from "../slot-finder";
import { Snapper } from "../snapper";
import type { Gesture, Pointer, Stage } from "../stage";
import { hasDependents, transforming } from "./transforming";

/** For one of `ids`, which come from several artboards: the artboard that its centre lands on, if that is another one. */
function newHome(state: EditorState, id: string, offset: Point, ids: readonly string[]): string | null | undefined {
  const { layers } = state;
  const bounds = layers.bounds(id);
  if (!bounds || isArtboard(layers.get(id))) return undefined;
  const [from, to] = [ORIGIN, offset].map((by) => artboardAt(state, plus(centreOf(bounds), by))?.id ?? null);
  return to === from || (to && ids.includes(to)) ? undefined : to;
}

/** A copy begins in its original's flow, where the two share the room. Outside it, it has the size that the original had. */
function sizeOfCopy(layers: LayerTree, { id, newId }: { id: string; newId: string }): Patch[] {
  const row = layers.get(id);
  if (!row || isGroup(row) || !layers.isInFlow(id)) return [];
  return [{ id: newId, set: { w: row.layoutW === "hug" ? "hug" : row.w, h: row.layoutH === "hug" ? "hug" : row.h } }];
}

/** Whether the layers are at that place of that flow already. */
function areAt(layers: LayerTree, ids: readonly string[], { ownerId, anchor }: Slot): boolean {
  const flow = layers.flowOf(ownerId).flatMap((row) => (row.hidden ? [] : row.id));
  const end = anchor.beforeId ? flow.indexOf(anchor.beforeId) : flow.length;
  return ids.every((id, index) => flow[end - ids.length + index] === id);
}

/**
 * Drags the selection. Shift keeps to one axis, Alt drags a copy, and crossing to another artboard moves the layers into it.
 * Over a container with a layout they join its flow, and anywhere else they leave the one that they were in.
 */
export function moving(stage: Stage, from: Pointer): Gesture | undefined {
  const { state } = stage.room;
  const { layers } = state;
  const ids = inFlowOrder(layers, unlockedSelection(state));
  const rows = layers.rows(ids);
  const bounds = layers.boundsOfAll(ids);
  tellOfLock(stage.room);
  if (!bounds || (!from.alt && rows.every((row) => row.bindStart && row.bindEnd))) return undefined;
  const copies = ids.map((id) => duplication(layers, id, ORIGIN));
  const snappers = { move: new Snapper(state, ids), copy: new Snapper(state, []) };
  const slots = rows.some((row) => isArtboard(row) || isConnector(row)) ? undefined : new SlotFinder(state, ids, from.point);
  const repaint = hasDependents(layers);
  const connectors = repaint ? connectorsAmong(layers, ids) : [];
  const hasItems = ids.some((id) => layers.isInFlow(id));
  const startedOver = artboardAt(state, from.point)?.id ?? null;
  const isOnOneArtboard = !rows.some(isArtboard) && new Set(ids.map((id) => layers.artboardOf(id))).size === 1;
  const removalsAfter = (leaving: readonly string[]) =>
    withEmptiedGroups(layers, leaving)
      .slice(leaving.length)
      .map((id): Operation => ({ op: "remove", id }));

  return transforming(stage, "moving", ids, (pointer) => {
    const pulled = minus(pointer.point, from.point);
    const mainAxis = Math.abs(pulled.x) >= Math.abs(pulled.y) ? "x" : "y";
    const axes: Axis[] = pointer.shift ? [mainAxis] : ["x", "y"];
    const free = pointer.shift ? { ...ORIGIN, [mainAxis]: pulled[mainAxis] } : pulled;

    const slot = slots?.at(pointer, pointer.alt ? ids : []);
    const over = artboardAt(state, pointer.point)?.id ?? null;
    const hasNewParent = isOnOneArtboard && over !== startedOver;
    const parentId = hasNewParent || hasItems ? over : layers.parentOf(ids[0] ?? "");
    const snapper = snappers[pointer.alt ? "copy" : "move"];
    const { at, guides } = snapper.rect({ ...bounds, ...plus(bounds, free) }, parentId, pointer, slot ? [] : axes);
    const offset = { x: tidy(at.x - bounds.x), y: tidy(at.y - bounds.y) };

    if (pointer.alt) rememberCopies(stage.room, copies);
    const movedIds = pointer.alt ? copies.map(({ newId }) => newId) : ids;
    const homes = ids.map((id) => {
      const home = isOnOneArtboard ? (hasNewParent ? over : undefined) : newHome(state, id, offset, ids);
      return home === undefined && layers.isInFlow(id) ? (layers.artboardOf(id)?.id ?? null) : home;
    });
    // An item can be moved only once it has left its flow.
    const loose = movedIds.flatMap((id, index): Operation[] => {
      const [copy, artboardId] = [pointer.alt ? copies[index] : undefined, homes[index]];
      const reparent: Operation[] = artboardId === undefined ? [] : [{ op: "reparent", id, artboardId }];
      if (layers.isInFlow(ids[index] ?? "")) return [...(copy ? [copy] : []), ...reparent, moveBy(id, offset)];
      return [copy ? { ...copy, offset } : moveBy(id, offset), ...reparent];
    });
    const layerPatches = pointer.alt
      ? [...copies.flatMap((copy) => sizeOfCopy(layers, copy)), ...reattaching(stage.room, copies, offset)]
      : [];
    const label = `${pointer.alt ? "Duplicate" : "Move"} ${describe(layers, ids)}`;
    if (!slot) {
      const leaving = ids.filter((_, index) => !pointer.alt && homes[index] !== undefined);
      const following = (hasNewParent && !pointer.alt ? connectors : []).map(
        (id): Operation => ({ op: "reparent", id, artboardId: over }),
      );
      return {
        label,
        edit: withUniqueRoles(layers, { layerOperations: [...loose, ...following, ...removalsAfter(leaving)], layerPatches }),
        repaint: repaint || pointer.alt || hasItems,
        marks: { guides, targetIds: hasNewParent && over ? [over] : [], framedIds: movedIds },
        select: movedIds,
      };
    }
    const dropped = together([
      { layerOperations: pointer.alt ? copies : [] },
      intoSlot(layers, movedIds, slot),
      { layerOperations: [...movedIds.map((id) => moveBy(id, offset)), ...removalsAfter(pointer.alt ? [] : ids)] },
    ]);
    return {
      label,
      edit: pointer.alt || !areAt(layers, ids, slot) ? withUniqueRoles(layers, dropped) : undefined,
      shown: withUniqueRoles(layers, { layerOperations: loose, layerPatches }),
      // While the line is on show the other items stand still, so that it stays between them.
      repaint: pointer.alt || (repaint && !hasItems),
      marks: { ...slot.marks, framedIds: movedIds },
      select: movedIds,
    };
  });
}
