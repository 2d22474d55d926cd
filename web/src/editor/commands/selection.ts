import { capitalized } from "../../ui/format";
import {
  type EditorState,
  hasLayout,
  isArtboard,
  isConnector,
  isLine,
  isMaster,
  type LayerTree,
  lockedMessage,
  lockOn,
  type RoomClient,
  type Row,
} from "../room";
import { wordsOfRow } from "../text/row-text";
import { inFlowOrder } from "./parents";

const MAX_NAME_LENGTH = 30;
const KIND_NAMES: Record<string, string> = {
  frame: "Artboard",
  group: "Group",
  image: "Picture",
  path: "Path",
  text: "Text",
  table: "Table",
  chart: "Chart",
};

/** What a layer is called when nobody has named it. */
export function kindName(row: Row): string {
  if (isConnector(row)) return "Connector";
  if (hasLayout(row) && !isArtboard(row))
    return row.layout === "grid" ? "Grid" : row.layoutDirection?.startsWith("column") ? "Column" : "Row";
  if (row.icon || row.qr) return row.qr ? "QR code" : "Icon";
  if (isLine(row)) return row.headEnd && row.headEnd !== "none" ? "Arrow" : "Line";
  return KIND_NAMES[row.kind ?? ""] ?? (row.shape === "ellipse" || row.shape === "circle" ? "Ellipse" : "Rectangle");
}

/** "Arrow right icon", "Donut chart". */
function contentName({ kind, icon, chart = "column" }: Row): string {
  if (icon) return capitalized(`${icon.replaceAll("-", " ")} icon`);
  if (kind === "chart") return capitalized(`${chart} chart`);
  return kind === "table" ? "Table" : "";
}

/** What a layer is called within a sentence. */
export const kindWord = (row: Row): string => (row.qr ? kindName(row) : kindName(row).toLowerCase());

function artboardName(row: Row, layers: LayerTree): string {
  if (isMaster(row)) return `Master ${layers.artboards(layers.pageOf(row.id)).findIndex(({ id }) => id === row.id) + 1}`;
  const kind = row.master || (row.w === 1920 && row.h === 1080) ? "Slide" : "Artboard";
  return `${kind} ${layers.numberOf(row.id) ?? ""}`.trim();
}

/** "Title", or "Body 2" for `body2`. */
export const roleName = ({ role = "" }: Pick<Row, "role">): string => capitalized(role.replace(/-|(?<=[a-z])(?=\d)/g, " "));

/** A layer's name, or else the start of its text without markup, or else its kind. An artboard then has its number too. */
export function layerName(row: Row, layers: LayerTree): string {
  if (!row.name && isArtboard(row)) return artboardName(row, layers);
  return (
    row.name ||
    wordsOfRow(row).trim().slice(0, 200).replace(/\s+/g, " ").slice(0, 60).toWellFormed() ||
    contentName(row) ||
    roleName(row) ||
    kindName(row)
  );
}

/** Names layers in a history label: "Move 3 layers". */
export function describe(layers: LayerTree, ids: readonly string[]): string {
  const [only, ...more] = layers.rows(ids);
  if (!only || more.length > 0) return `${ids.length} layers`;
  const name = [...layerName(only, layers)];
  if (!only.name && !only.text) return kindWord(only);
  return `“${name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH).join("").trim()}…` : name.join("")}”`;
}

/** The selected layers that may be moved or changed, lowest first, without those inside another of them. */
export function unlockedSelection({ layers, selection }: EditorState): string[] {
  return layers.outermost(selection).filter((id) => !lockOn(layers, id));
}

/** Says so if a lock keeps some of the selection as it is. */
export function tellOfLock(room: RoomClient): void {
  const { layers, selection } = room.state;
  const lockedId = selection.map((id) => lockOn(layers, id)).find(Boolean);
  if (lockedId) room.notify(lockedMessage(layers, lockedId));
}

/** A layer and those that it stacks with, lowest first, or in the order of their flow. Artboards stack only with artboards. */
export function siblingsOf(layers: LayerTree, id: string): readonly string[] {
  const parentId = layers.parentOf(id);
  if (parentId !== null && layers.isInFlow(id)) return layers.flowOf(parentId).map((row) => row.id);
  if (parentId !== null) return layers.children(parentId).filter((each) => !layers.isInFlow(each));
  const alike = layers.roots(layers.pageOf(id)).filter((row) => isArtboard(row) === isArtboard(layers.get(id)));
  return alike.map((row) => row.id);
}

function selectPickable(room: RoomClient, ids: readonly string[]): void {
  room.select(room.state.layers.rows(ids).flatMap((row) => (row.hidden || row.locked ? [] : row.id)));
}

/** Selects everything at the level of the selection, or of the page. */
export function selectAll(room: RoomClient): void {
  const { layers, selection, pageId } = room.state;
  const parentId = layers.parentOf(selection[0] ?? "");
  selectPickable(room, parentId === null ? layers.roots(pageId).map((row) => row.id) : layers.children(parentId));
}

export function selectChildren(room: RoomClient): void {
  const { layers, selection } = room.state;
  const children = selection.flatMap((id) => layers.children(id));
  if (children.length > 0) selectPickable(room, children);
}

export function selectParents(room: RoomClient): void {
  const { layers, selection } = room.state;
  room.select(selection.map((id) => layers.parentOf(id) ?? id));
}

/** Steps to the next or previous visible layer at the same level, going round at the ends. */
export function selectSibling(room: RoomClient, step: 1 | -1): void {
  const { layers, selection, pageId } = room.state;
  const current = selection.at(-1) ?? "";
  const parentId = layers.parentOf(current);
  const all = parentId === null ? layers.roots(pageId) : layers.rows(inFlowOrder(layers, layers.children(parentId)));
  const level = all.filter((row) => !row.hidden);
  const index = level.findIndex((row) => row.id === current);
  const next = level.at(index < 0 ? Math.min(step, 0) : (index + step) % level.length);
  if (!next) return;
  room.select([next.id]);
  room.reveal([next.id]);
}
