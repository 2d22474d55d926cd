import { minus } from "../geometry";
import {
  boxOf,
  type EditorState,
  type LayerTree,
  mastersPageOf,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
  storedPageOf,
} from "../room";
import { mastersOf } from "./placeholders";
import { roomFor } from "./slides";

export function addPage(room: RoomClient): void {
  const id = newLayerId("page");
  room.edit("Add a page", { layerOperations: [{ op: "page", id, name: `Page ${room.state.layers.pages.list.length + 1}` }] });
  room.showPage(id);
}

export function renamePage(room: RoomClient, id: string, name: string): void {
  room.edit("Rename a page", { layerOperations: [{ op: "page", id, name }] });
}

/** A slide of another page that lies on one of this page's masters. */
export const userOfMasters = (layers: LayerTree, pageId: string): Row | undefined =>
  layers
    .allArtboards()
    .filter(({ id }) => storedPageOf(layers.pageOf(id)) !== pageId)
    .find((row) => mastersOf(layers, row).some(({ id }) => layers.pageOf(id) === mastersPageOf(pageId)));

/** Takes a page's masters to another page that uses them. */
export function keepingMasters(state: EditorState, from: string): Operation[] {
  const { layers } = state;
  const user = userOfMasters(layers, from);
  if (!user) return [];
  const pageId = storedPageOf(layers.pageOf(user.id));
  const masters = layers.artboards(mastersPageOf(from)).map((row) => ({ ...boxOf(row), id: row.id }));
  const there = { ...state, pageId: mastersPageOf(pageId), selection: [] };
  const { placeOf, operations } = roomFor(there, masters, layers.artboards(there.pageId).at(-1)?.id);
  const moves = masters.flatMap((master): Operation[] => {
    const { x: dx, y: dy } = minus(placeOf(master.id), master);
    return [
      { op: "reparent", id: master.id, artboardId: null, pageId },
      { op: "move", id: master.id, dx, dy },
    ];
  });
  return [...moves, ...operations];
}

export function removePage(room: RoomClient, id: string): void {
  room.edit("Delete a page", { layerOperations: [...keepingMasters(room.state, id), { op: "page", id, remove: true }] });
  room.zoomToFit();
}
