import { type Point, tidy } from "../geometry";
import {
  boxOf,
  type Edit,
  type EditorState,
  isArtboard,
  isBox,
  isConnector,
  isGroup,
  isPainted,
  type LayerTree,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
} from "../room";
import { reattaching } from "./connectors";
import { homeOf, inFlowOrder, ownersFor, reparenting, together } from "./parents";
import { rememberCopies, repeatedOffset } from "./repeat";
import { withUniqueRoles } from "./roles";
import { describe, tellOfLock, unlockedSelection } from "./selection";
import { roomForCopies } from "./slides";

const DUPLICATE_OFFSET = 20;

/** The `order` that comes after every artboard's. */
export const nextOrder = (layers: LayerTree): number => (layers.allArtboards().at(-1)?.order ?? -1) + 1;

export function duplication(layers: LayerTree, id: string, offset: Point) {
  const inside = layers.rows(layers.descendants(id));
  const childIds = Object.fromEntries(inside.map((row) => [row.id, newLayerId(row.kind)]));
  return {
    op: "duplicate",
    id,
    newId: newLayerId(layers.get(id)?.kind),
    offset,
    ...(inside.length > 0 && { childIds }),
  } satisfies Operation;
}

/** The copies of a flow's items follow the last of their originals, in their order. */
function copiesInPlace(layers: LayerTree, ids: readonly string[], offset: Point) {
  const ordered = inFlowOrder(layers, ids);
  const lastIn = new Map(ordered.flatMap((id) => (layers.isInFlow(id) ? [[layers.parentOf(id), id]] : [])));
  return ordered.map((id) => {
    const copy = duplication(layers, id, offset);
    if (!layers.isInFlow(id)) return copy;
    const afterId = lastIn.get(layers.parentOf(id));
    lastIn.set(layers.parentOf(id), copy.newId);
    return { ...copy, afterId };
  });
}

/** Copies the selection: layers land just off their originals, and artboards right after theirs. */
export function duplicate(room: RoomClient): void {
  const { layers, selection } = room.state;
  const ids = layers.outermost(selection);
  if (ids.length === 0) return;
  const artboards = layers.artboards(room.state.pageId).filter((row) => ids.includes(row.id));
  const aside = repeatedOffset(room, ids) ?? { x: DUPLICATE_OFFSET, y: DUPLICATE_OFFSET };
  const copies = copiesInPlace(layers, ids, aside);
  const newIds = Object.fromEntries(copies.map(({ id, newId }) => [id, newId]));
  const { offsets, operations } = roomForCopies(room.state, artboards, newIds, artboards.at(-1)?.id);
  const placed = copies.map((copy) => ({ ...copy, offset: offsets.get(copy.newId) ?? aside }));
  const names = artboards.flatMap(({ id, name }) => (name ? { id: newIds[id] ?? "", set: { name: `${name} copy` } } : []));
  const layerPatches = [...names, ...reattaching(room, copies, aside)];
  room.edit(
    `Duplicate ${describe(layers, ids)}`,
    withUniqueRoles(layers, { layerOperations: [...placed, ...operations], layerPatches }),
  );
  room.select(copies.map(({ newId }) => newId));
  rememberCopies(room, copies);
  if (artboards.length > 0) room.reveal(room.state.selection);
}

/** The layers, and each group that would be left without a member and so linger unseen. */
export function withEmptiedGroups(layers: LayerTree, ids: readonly string[]): string[] {
  const leaving = new Set(ids);
  for (const id of leaving) {
    const parentId = layers.parentOf(id);
    if (parentId !== null && isGroup(layers.get(parentId)) && layers.children(parentId).every((each) => leaving.has(each)))
      leaving.add(parentId);
  }
  return [...leaving];
}

export function remove(room: RoomClient, verb = "Delete"): void {
  const { layers } = room.state;
  const ids = unlockedSelection(room.state);
  tellOfLock(room);
  if (ids.length === 0) return;
  const removed = layers.outermost(withEmptiedGroups(layers, ids));
  const layerOperations = removed.map((id): Operation => ({ op: "remove", id, cascade: true }));
  room.edit(`${verb} ${describe(layers, ids)}`, { layerOperations });
}

export const groupable = ({ layers, selection }: EditorState): string[] =>
  layers.outermost(selection).filter((id) => !isArtboard(layers.get(id)));

/** Groups the selection, at the place of its highest layer. */
export function group(room: RoomClient): void {
  const { layers } = room.state;
  const ids = groupable(room.state);
  const highest = ids.at(-1);
  if (highest === undefined) return;
  if (ids.some((id) => layers.artboardOf(id) !== layers.artboardOf(highest))) {
    room.notify("A group lies on one artboard. Move the layers onto the same one first.");
    return;
  }
  const id = newLayerId("group");
  const { x = 0, y = 0 } = layers.boundsOfAll(ids) ?? {};
  const { parentId, isInFlow } = homeOf(layers, highest);
  const add: Operation = {
    op: "add",
    layer: { id, kind: "group", x: tidy(x), y: tidy(y), ...ownersFor(room.state, parentId, isInFlow) },
    afterId: highest,
  };
  const gather = ids.map((member): Operation => ({ op: "reparent", id: member, parentId: id }));
  room.edit(`Group ${describe(layers, ids)}`, { layerOperations: [add, ...gather] });
  room.select([id]);
}

export const ungroupable = ({ layers, selection }: EditorState): Row[] =>
  layers.rows(layers.outermost(selection)).filter((row) => isGroup(row) || (isBox(row) && layers.children(row.id).length > 0));

/** Lets a group's or a container's layers go. A card that is seen stays behind them, unless a flow would put it beside them. */
function releasing(layers: LayerTree, row: Row): Edit {
  const { id } = row;
  const home = homeOf(layers, id);
  const stays = isBox(row) && !home.isInFlow && (isPainted(row) || Boolean(row.text));
  const members = home.isInFlow ? inFlowOrder(layers, layers.children(id)) : layers.children(id);
  const releases = members.toReversed().map((member) => {
    const isInFlow = home.isInFlow && !isConnector(layers.get(member));
    return reparenting(layers, member, { ...home, isInFlow }, { afterId: id });
  });
  const { w, h } = boxOf(row);
  const plain: Edit = { layerPatches: [{ id, set: { layout: null, w, h, layoutW: "fixed", layoutH: "fixed" } }] };
  return together([...releases, stays ? plain : { layerOperations: [{ op: "remove", id }] }]);
}

export function ungroup(room: RoomClient): void {
  const { layers, selection } = room.state;
  const rows = ungroupable(room.state);
  const ids = rows.map(({ id }) => id);
  if (rows.length === 0) return;
  room.edit(`Ungroup ${describe(layers, ids)}`, together(rows.map((row) => releasing(layers, row))));
  room.select(selection.flatMap((id) => (ids.includes(id) ? layers.children(id) : id)));
}

function toggle(room: RoomClient, ids: readonly string[], flag: "locked" | "hidden", verbs: { on: string; off: string }): void {
  const { layers } = room.state;
  if (ids.length === 0) return;
  const value = !layers.rows(ids).every((row) => row[flag]);
  room.edit(`${value ? verbs.on : verbs.off} ${describe(layers, ids)}`, {
    layerPatches: ids.map((id) => ({ id, set: { [flag]: value } })),
  });
}

export function toggleLocked(room: RoomClient, ids = room.state.selection): void {
  toggle(room, ids, "locked", { on: "Lock", off: "Unlock" });
}

export function toggleHidden(room: RoomClient, ids = room.state.selection): void {
  toggle(room, ids, "hidden", { on: "Hide", off: "Show" });
}
