/** Adds a layout to the selection, and takes one away. */

import { type GuessedLayout, grow, guessLayout, guessLayoutIn, holdsRect, type Piece } from "../geometry";
import {
  type Anchor,
  boxOf,
  type Edit,
  type EditorState,
  type Fields,
  hasLayout,
  isArtboard,
  isBox,
  isConnector,
  isGroup,
  type LayerTree,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
} from "../room";
import { BINDINGS, connectorsAmong } from "./connectors";
import { homeOf, inFlowOrder, intoSlot, ownersFor, reparenting, together } from "./parents";
import { describe, tellOfLock, unlockedSelection } from "./selection";
import { withEmptiedGroups } from "./structure";
import { rectFields } from "./transform";

/** Each piece is compared with each other, and nobody arranges more by hand. */
const MAX_PIECES = 1000;

const isCard = (layers: LayerTree, row: Row) =>
  isBox(row) && !row.text && !row.icon && !row.qr && !row.rot && layers.children(row.id).length === 0;

function piecesOf(layers: LayerTree, ids: readonly string[]): Piece[] {
  return layers.rows(ids).flatMap((row) => {
    const { x, y, w, h } = (isGroup(row) && layers.bounds(row.id)) || boxOf(row);
    return isConnector(row) ? [] : { id: row.id, x, y, w, h, isCard: isCard(layers, row) };
  });
}

/** What a container would lay out: not what is hidden, nor an artboard's background and what is locked on it. */
function contentsOf(layers: LayerTree, container: Row): Piece[] {
  const isKept = (row: Row) => isArtboard(container) && (row.locked || holdsRect(grow(boxOf(row), 1), boxOf(container)));
  const rows = layers.rows(layers.children(container.id)).filter((row) => !row.hidden && !isKept(row));
  return piecesOf(
    layers,
    rows.map(({ id }) => id),
  );
}

/** The sides on which some item fills, so that there is nothing for its container to hug. */
const filledSides = (layers: LayerTree, { items }: GuessedLayout) =>
  (["layoutW", "layoutH"] as const).filter((side) => items.some(({ id = "" }) => layers.get(id)?.[side] === "fill"));

/** A new container in a flow fills where its items did, unless it would get one share of a line in place of several. It stretches them if they were. */
function sizingIn(layers: LayerTree, parent: Row | undefined, layout: GuessedLayout): Fields {
  const along = parent?.layout === "flex" && parent.layoutDirection?.startsWith("column") ? "layoutH" : "layoutW";
  const sides = filledSides(layers, layout).filter((side) => side !== along || layout.items.length === 1);
  const direction = parent?.layout === "flex" && (parent.layoutDirection ?? "row");
  const stretches = parent?.layoutAlign === "stretch" && direction === layout.fields.layoutDirection;
  return { ...Object.fromEntries(sides.map((side) => [side, "fill"])), ...(stretches && { layoutAlign: "stretch" }) };
}

/** Makes a container and those inside it. A new one gets `id`, and `fields` and `anchor` place it. */
function building(layers: LayerTree, layout: GuessedLayout, id: string, fields: Fields, anchor: Anchor = {}): Edit {
  const { frame, pageId } = fields;
  const set = { ...layout.fields, ...Object.fromEntries(filledSides(layers, layout).map((side) => [side, "fixed"])) };
  const own: Edit = layout.id
    ? { layerPatches: [{ id, set }] }
    : {
        layerOperations: [{ op: "add", layer: { id, kind: "box", ...rectFields(layout), ...set, ...fields }, ...anchor }],
      };
  const items = layout.items.flatMap((item): Edit[] => {
    const itemId = item.id ?? newLayerId("layout");
    return [
      item.id ? intoSlot(layers, [item.id], { ownerId: id, anchor: {} }) : {},
      "items" in item ? building(layers, item, itemId, { frame, pageId, layoutOwner: id }) : {},
      layout.itemsFill && !isGroup(layers.get(itemId)) ? { layerPatches: [{ id: itemId, set: { layoutW: "fill" } }] } : {},
    ];
  });
  return together([own, ...items]);
}

/** The edit, and the container that it leaves. */
function layoutFor(state: EditorState, ids: readonly string[]): { edit: Edit; id: string } | undefined {
  const { layers } = state;
  const highest = layers.rows(ids).findLast((row) => !isConnector(row));
  if (!highest) return undefined;
  const { parentId, isInFlow } = homeOf(layers, highest.id);
  const owners = ownersFor(state, isArtboard(highest) ? highest.id : parentId, isInFlow);
  const only = ids.length === 1 ? highest : undefined;
  if (
    only &&
    !hasLayout(only) &&
    (isArtboard(only) || isCard(layers, only) || (isBox(only) && layers.children(only.id).length > 0))
  ) {
    const layout = guessLayoutIn({ id: only.id, ...boxOf(only) }, contentsOf(layers, only));
    const { layoutW, layoutH, ...unsized } = layout.fields;
    return { id: only.id, edit: building(layers, isArtboard(only) ? { ...layout, fields: unsized } : layout, only.id, owners) };
  }
  const group = isGroup(only) ? only : undefined;
  const pieces = piecesOf(layers, group ? layers.children(group.id) : ids);
  if (pieces.length === 0 || isArtboard(highest)) return undefined;
  const layout = guessLayout(pieces);
  const id = layout.id ?? newLayerId("layout");
  const afterId = isInFlow ? inFlowOrder(layers, ids).findLast((each) => layers.parentOf(each) === parentId) : highest.id;
  const sizing = isInFlow ? sizingIn(layers, layers.get(parentId ?? ""), layout) : {};
  const built = building(layers, layout, id, { ...owners, ...sizing, name: group?.name }, { afterId });
  const leaving = group ? [] : pieces.flatMap((piece) => (piece.id === id ? [] : piece.id));
  // A new container may lie in a group that the pieces leave.
  const emptied = withEmptiedGroups(layers, leaving).filter((each) => !leaving.includes(each) && each !== parentId);
  const removals = emptied.map((each): Operation => ({ op: "remove", id: each }));
  const edits = group ? [built, replacing(layers, group, id, layout.id !== undefined)] : [built, { layerOperations: removals }];
  const connectors = connectorsAmong(
    layers,
    pieces.map((piece) => piece.id),
  );
  const layerOperations = connectors.map((each): Operation => ({ op: "reparent", id: each, parentId: id }));
  return { id, edit: together([...edits, { layerOperations }]) };
}

/** Lets a container stand in for a group, whose connectors it takes over. A card `wasInside` the group. */
function replacing(layers: LayerTree, group: Row, id: string, wasInside: boolean): Edit {
  const left = layers.children(group.id).filter((each) => isConnector(layers.get(each)) || (wasInside && each === id));
  const home = homeOf(layers, group.id);
  const rebinding = BINDINGS.flatMap((end) =>
    layers.idsWhere((row) => row[end] === group.id).map((each) => ({ id: each, set: { [end]: id } })),
  );
  return together([
    ...left.map((each) => reparenting(layers, each, { ...home, isInFlow: home.isInFlow && each === id }, { afterId: group.id })),
    { layerOperations: [{ op: "remove", id: group.id }], layerPatches: rebinding },
  ]);
}

export const canAddLayout = ({ layers, selection }: EditorState): boolean =>
  layers.rows(selection).some((row) => !isConnector(row) && !(isArtboard(row) && hasLayout(row)));

/** Lays the selection out as it lies now. Each artboard gets a layout of its own. */
export function addLayout(room: RoomClient): void {
  const { state } = room;
  const { layers } = state;
  const ids = unlockedSelection(state);
  const others = ids.filter((id) => !isArtboard(layers.get(id)));
  tellOfLock(room);
  if (new Set(others.map((id) => layers.artboardOf(id))).size > 1) {
    room.notify("A layout lies on one artboard. Move the layers onto the same one first.");
    return;
  }
  const selections = [...ids.filter((id) => !others.includes(id)).map((id) => [id]), others];
  if (selections.some((each) => each.length + layers.children(each[0] ?? "").length > MAX_PIECES)) {
    room.notify(`A layout can be made from up to ${MAX_PIECES.toLocaleString("en")} layers at a time.`);
    return;
  }
  const made = selections.flatMap((each) => layoutFor(state, each) ?? []);
  if (made.length === 0) return;
  room.edit(`Add a layout to ${describe(layers, ids)}`, together(made.map(({ edit }) => edit)));
  room.select(made.map(({ id }) => id));
}

/** Everything stays where it is. */
export function removeLayout(room: RoomClient): void {
  const { layers } = room.state;
  const ids = unlockedSelection(room.state).filter((id) => hasLayout(layers.get(id)));
  tellOfLock(room);
  if (ids.length > 0)
    room.edit(`Remove the layout of ${describe(layers, ids)}`, {
      layerPatches: ids.map((id) => ({ id, set: { layout: "none" } })),
    });
}
