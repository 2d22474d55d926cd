/** Adds tables, charts, icons and QR codes, and turns a table into a chart and back. */

import { count } from "../../ui/format";
import { bodyLineHeight } from "../brief";
import { grow, movedInto, type Point, plus, type Size } from "../geometry";
import type { RoomClient, Row, RowChanges } from "../room";
import { boxOf, type CellChange, type EditorState, gridOf, newLayerId, type Operation } from "../room";
import { linesOf } from "../text/model";
import { MAX_CELL_TEXT, type TableSource, TOO_MANY_CELLS } from "./clipboard-cells";
import { artboardAt, landingPlace, SLIDE } from "./create";
import { ownersFor, selectedSlot } from "./parents";
import { placeholderFor } from "./pictures";
import { describe, kindWord, unlockedSelection } from "./selection";
import { startTyping } from "./text";

export type ChartType = NonNullable<Row["chart"]>;

/** The size of a new layer on an artboard of this size. */
type SizeIn = (artboard: Size) => Size;

const CASCADE = { x: 32, y: 32 };
const CHART_ASPECT = 16 / 9;

const SERIES = [
  ["", "This year", "Last year"],
  ["Q1", 42, 35],
  ["Q2", 55, 41],
  ["Q3", 61, 52],
  ["Q4", 74, 58],
];
const POINTS = [
  ["Price", "Sales"],
  [10, 74],
  [14, 61],
  [19, 55],
  [25, 42],
];

function sampleData(chart: ChartType) {
  if (chart === "scatter") return POINTS;
  return chart === "pie" || chart === "donut" ? SERIES.map((row) => row.slice(0, 2)) : SERIES;
}

/** Around a point or mid-view, on its artboard, and clear of a layer that was just added there. */
function freePlace(state: EditorState, sizeIn: SizeIn, at?: Point) {
  const { artboard, centre } = at ? { artboard: artboardAt(state, at), centre: at } : landingPlace(state);
  const size = sizeIn(artboard ? boxOf(artboard) : SLIDE);
  const [w, h] = [Math.round(size.w), Math.round(size.h)];
  const centred = { x: Math.round(centre.x - w / 2), y: Math.round(centre.y - h / 2), w, h };
  let box = artboard ? movedInto(centred, boxOf(artboard)) : centred;
  const neighbours = artboard ? state.layers.rows(state.layers.children(artboard.id)) : state.layers.roots(state.pageId);
  while (neighbours.some(({ x, y }) => x === box.x && y === box.y)) box = { ...box, ...plus(box, CASCADE) };
  return { ...box, ...ownersFor(state, artboard?.id ?? null) };
}

interface Addition {
  layer: RowChanges & Pick<Row, "id" | "kind" | "icon" | "qr">;
  sizeIn: SizeIn;
  at?: Point;
  more?: Operation[];
}

/** Only a box that the placeholder's layer has of its own stays the new layer's own. */
function replacing(state: EditorState, old: Row, layer: Addition["layer"]): Operation[] {
  const { id, role, x, y, w, h, inherited } = old;
  const owners = ownersFor(state, state.layers.parentOf(id), state.layers.isInFlow(id));
  const box = Object.entries(inherited?.placeholder ?? {}).filter(([field]) => ["x", "y", "w", "h"].includes(field));
  const place = { role, x, y, w, h, inherited: { placeholder: Object.fromEntries(box) }, ...owners };
  return [
    { op: "add", layer: { ...layer, ...place }, afterId: id },
    { op: "remove", id },
  ];
}

/** In a selected layout, a table or a chart fills the width. It takes the place of an empty picture placeholder. */
function add(room: RoomClient, { layer, sizeIn, at, more = [] }: Addition): void {
  const { state } = room;
  const { id, kind, icon, qr } = layer;
  const slot = at ? undefined : selectedSlot(state);
  const inFlow = slot && { ...ownersFor(state, slot.ownerId, true), ...(layer.data && { layoutW: "fill" as const }) };
  const placeholder = layer.data
    ? placeholderFor(state, at ? artboardAt(state, at) : landingPlace(state).artboard, at)
    : undefined;
  const addition: Operation[] = placeholder
    ? replacing(state, placeholder, layer)
    : [{ op: "add", layer: { ...layer, ...freePlace(state, sizeIn, at), ...inFlow }, ...slot?.anchor }];
  room.edit(`Add ${kindWord({ id, kind, icon, qr })}`, { layerOperations: [...addition, ...more] });
  room.setView({ tool: "select" });
  if (room.state.layers.has(id)) room.select([id]);
}

/** The height is only to place it. The room measures the real one. */
const tableSize =
  (state: EditorState, rowCount: number): SizeIn =>
  ({ w, h }) => ({ w: w * 0.7, h: Math.min(h * 0.9, 1.4 * rowCount * bodyLineHeight(state, w)) });

export function addEmptyTable(room: RoomClient): void {
  const [id, data] = [newLayerId("table"), Array.from({ length: 4 }, () => ["", "", ""])];
  add(room, { layer: { id, kind: "table", data, gridColumns: "1fr 1fr 1fr" }, sizeIn: tableSize(room.state, data.length) });
  startTyping(room, id);
}

export function addTable(room: RoomClient, { data, merged = [], name }: TableSource, at?: Point): void {
  const id = newLayerId("table");
  const set = merged.flatMap((cells, row) =>
    cells.flatMap(({ rowSpan, columnSpan }, column): CellChange[] => (rowSpan ? [{ row, column, rowSpan, columnSpan }] : [])),
  );
  const rowCount = typeof data === "string" ? linesOf(data.trim()).length : data.length;
  const merges: Operation[] = set.length > 0 ? [{ op: "data", id, set }] : [];
  add(room, { layer: { id, kind: "table", name, data }, sizeIn: tableSize(room.state, rowCount), at, more: merges });
}

export const isDataFile = ({ name }: File): boolean => /\.(csv|tsv|tab|txt|xls[xmb]?|ods|numbers)$/i.test(name);

/**
 * Excel writes UTF-8, UTF-16 with a byte order mark, or its system's code page. Only the Western one can be told, by its few accents.
 * Any other stays unreadable, so that the room refuses it.
 */
export function decodedText(bytes: Uint8Array): string {
  const marked = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : bytes[0] === 0xfe && bytes[1] === 0xff && "utf-16be";
  const text = new TextDecoder(marked || "utf-8").decode(bytes);
  if (marked || !text.includes("\ufffd")) return text;
  const western = new TextDecoder("windows-1252").decode(bytes);
  return /\P{ASCII}{3}|Ã|[\u0080-\u009f]|\p{L}[³¹¿¾]/u.test(western) ? text : western;
}

const textOf = async (file: File) => decodedText(new Uint8Array(await file.arrayBuffer()));

async function placeDataFile(room: RoomClient, file: File, at?: Point): Promise<string | undefined> {
  if (!room.state.canEditLayers) return "A table cannot be added here.";
  if (!/\.(csv|tsv|tab|txt)$/i.test(file.name)) return "Save it as CSV, or copy its cells and paste them here.";
  if (file.size > MAX_CELL_TEXT) return TOO_MANY_CELLS;
  const data = await textOf(file).catch(() => undefined);
  if (!data?.trim()) return data === undefined ? "It could not be read." : "It is empty.";
  addTable(room, { data, name: file.name.replace(/\.\w+$/, "") }, at);
  return undefined;
}

export async function placeDataFiles(room: RoomClient, files: readonly File[], at?: Point): Promise<void> {
  for (const file of files) {
    const refusal = await placeDataFile(room, file, at);
    if (refusal) room.notify(`“${file.name}” was not added. ${refusal}`);
  }
}

export function addChart(room: RoomClient, chart: ChartType): void {
  const id = newLayerId("chart");
  const sizeIn: SizeIn = ({ w, h }) => ({ w: w * 0.7, h: Math.min(h * 0.7, (w * 0.7) / CHART_ASPECT) });
  add(room, { layer: { id, kind: "chart", chart, data: sampleData(chart) }, sizeIn });
  startTyping(room, id);
}

const square = (share: number) => (area: Size) => ({ w: Math.min(area.w, area.h) * share, h: Math.min(area.w, area.h) * share });

export function addIcon(room: RoomClient, icon: string): void {
  add(room, { layer: { id: newLayerId("icon"), icon }, sizeIn: square(1 / 7.5) });
}

export function addQrCode(room: RoomClient, qr: string): void {
  add(room, { layer: { id: newLayerId("qr"), qr }, sizeIn: square(0.3) });
}

export const selectedOfKind = (state: EditorState, kind: "table" | "chart"): Row[] =>
  state.layers.rows(unlockedSelection(state)).filter((row) => row.kind === kind);

/** A chart needs a height of its own, and stays clear of its artboard's edges. */
function chartBox({ layers }: EditorState, row: Row): RowChanges {
  const artboard = layers.artboardOf(row.id);
  const { x, y, w } = boxOf(row);
  const h = Math.round(Math.min(w / CHART_ASPECT, 0.8 * (artboard?.h ?? Infinity)));
  const top =
    artboard && !layers.isInFlow(row.id)
      ? Math.round(movedInto({ x, y, w, h }, grow(boxOf(artboard), -0.05 * boxOf(artboard).h)).y)
      : y;
  return { h, ...(top !== y && { y: top }) };
}

export function turnInto(room: RoomClient, kind: "table" | "chart"): void {
  const { state } = room;
  const rows = selectedOfKind(state, kind === "chart" ? "table" : "chart");
  if (rows.length === 0) return;
  const layerPatches = rows.map((row) => ({ id: row.id, set: { kind, ...(kind === "chart" && chartBox(state, row)) } }));
  const ids = rows.map(({ id }) => id);
  room.edit(`Turn ${describe(state.layers, ids)} into ${rows.length > 1 ? count(rows.length, kind) : `a ${kind}`}`, {
    layerPatches,
  });
}

/** A chart's cells with its series as categories, and its categories as series. Its colours were for the old ones. */
export function switched(row: Row): RowChanges {
  const values = gridOf(row).cells.map((cells) => cells.map(({ value }) => value));
  const [first = []] = values;
  const rows = row.headingRow === false ? [first.map(() => ""), ...values] : values;
  const data = first.map((_, column) => rows.map((cells) => cells[column] ?? ""));
  return { data, headingRow: true, totalRow: /^total$/i.test(String(data.at(-1)?.[0])) || null, colors: null };
}

export const canSwitch = (row: Row): boolean => row.chart !== "scatter" && (row.data?.[0]?.length ?? 0) > 1;

export type DecimalMark = "." | ",";

/** Settles whether 1,250 is more than a thousand or more than one. A tool's document has an input for it. */
export function setDecimalMark(room: RoomClient, id: string, decimal: DecimalMark): void {
  const edit = room.state.toolId === "design" ? { layerPatches: [{ id, set: { decimal } }] } : { inputValues: { decimal } };
  room.edit("Change the decimal mark", edit);
}
