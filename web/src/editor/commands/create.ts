import { bodyLineHeight, cssColor, isDark, slotOr } from "../brief";
import {
  centreOf,
  holdsPoint,
  holdsRect,
  lineBetween,
  minus,
  movedInto,
  overlaps,
  type Point,
  paperSize,
  plus,
  type Rect,
  rectBetween,
  type Size,
  viewOf,
} from "../geometry";
import {
  type Anchor,
  boxOf,
  type Edit,
  type EditorState,
  isArtboard,
  isMastersPage,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
  refusalFor,
  type Slot,
  type Tool,
} from "../room";
import { huggingBoth, textInFlow } from "./hugging";
import { ownersFor, selectedSlot } from "./parents";
import { kindName } from "./selection";
import { addArtboard } from "./slides";
import { nextOrder } from "./structure";

export type DrawingTool = Exclude<Tool, "select" | "hand" | "comment">;

export const SLIDE: Size = { w: 1920, h: 1080 };

export type ArtboardSize = Size & Pick<Row, "dpi" | "bleed">;

export const ARTBOARD_PRESETS: readonly (ArtboardSize & { name: string })[] = [
  { name: "Slide 16:9", ...SLIDE },
  { name: "Slide 4:3", w: 1440, h: 1080 },
  { name: "Square post", w: 1080, h: 1080 },
  { name: "Portrait post", w: 1080, h: 1350 },
  { name: "Story", w: 1080, h: 1920 },
  { name: "Link preview", w: 1200, h: 630 },
  { name: "A4", w: 2480, h: 3508, dpi: 300 },
  { name: "A5", w: 1748, h: 2480, dpi: 300 },
  { name: "US Letter", w: 2550, h: 3300, dpi: 300 },
  { name: "Business card", w: 1050, h: 600, dpi: 300 },
  { name: "Desktop", w: 1440, h: 1024 },
  { name: "Phone", w: 393, h: 852 },
];

export const presetSize = ({ w, h, dpi }: ArtboardSize): string => (dpi ? paperSize({ w, h }, dpi) : `${w} × ${h}`);

export const isDrawingTool = (tool: Tool): tool is DrawingTool => tool !== "select" && tool !== "hand" && tool !== "comment";

/** The top artboard under a point. A locked one counts, so that a layer is refused there and not left loose over it. */
export function artboardAt({ layers, pageId }: EditorState, point: Point): Row | undefined {
  return layers.artboards(pageId).findLast((row) => !row.hidden && holdsPoint(boxOf(row), point));
}

/** Of the artboards whose middles are in view, the one nearest to the view's. */
function artboardInView({ layers, pageId }: EditorState, view: Rect): Row | undefined {
  const away = (row: Row) => Math.hypot(...Object.values(minus(centreOf(boxOf(row)), centreOf(view))));
  const seen = layers.artboards(pageId).filter((row) => !row.hidden && holdsPoint(view, centreOf(boxOf(row))));
  return seen.sort((a, b) => away(a) - away(b))[0];
}

/** Where something goes when no pointer says so: on the selection's artboard if it is in view, else on one mid-view, else loose there. */
export function landingPlace(state: EditorState): { artboard?: Row; centre: Point } {
  const view = viewOf(state.camera, state.viewport);
  const selected = state.layers.artboardOf(state.selection[0] ?? "");
  const artboard =
    selected && overlaps(view, boxOf(selected)) ? selected : (artboardAt(state, centreOf(view)) ?? artboardInView(state, view));
  if (!artboard) return { centre: centreOf(view) };
  const area = boxOf(artboard);
  const [from, to] = [area, plus(area, { x: area.w, y: area.h })].map((corner) => movedInto({ ...corner, w: 0, h: 0 }, view));
  return { artboard, centre: centreOf(!from || !to || holdsPoint(view, centreOf(area)) ? area : rectBetween(from, to)) };
}

/** The row that a drag from `from` to `to` draws. */
export function drawnRow(state: EditorState, tool: DrawingTool, id: string, from: Point, to: Point): Row {
  const { x, y, w, h } = rectBetween(from, to);
  const rect = { x, y, w: Math.max(1, w), h: Math.max(1, h) };
  if (tool === "artboard") return artboardRow(state, id, rect);
  const artboard = artboardAt(state, from) ?? artboardAt(state, centreOf(rect));
  const base = { id, ...ownersFor(state, artboard?.id ?? null) };
  if (tool === "text") return { ...base, kind: "text", ...rect };
  if (tool === "rectangle" || tool === "ellipse") {
    const shape = tool === "ellipse" ? "ellipse" : "rect";
    return { ...base, kind: "box", shape, bg: slotOr(state.brief, "secondary", "#d9d9d9"), ...rect };
  }
  const isOnDark = isDark(cssColor(state.brief, artboard?.bg ?? ""));
  return {
    ...base,
    kind: "path",
    ...lineBetween(from, to),
    stroke: isOnDark ? "#ffffff" : slotOr(state.brief, "text", "#000000"),
    strokeW: Math.max(2, Math.round((artboard?.w ?? SLIDE.w) / 480)),
    ...(tool === "arrow" && { headEnd: "triangle" }),
  };
}

/** A slide has no name, so that it goes by its number wherever it is moved. Among the masters, an artboard is one. */
export function artboardRow(state: EditorState, id: string, rect: Rect): Row {
  const { layers, pageId } = state;
  const master = isMastersPage(pageId) && { role: "master", name: `Master ${layers.artboards(pageId).length + 1}` };
  return { id, kind: "frame", ...rect, order: nextOrder(layers), bg: "#ffffff", ...master, ...ownersFor(state, null) };
}

/** The edit that adds a layer. A new artboard takes in the loose layers that it is drawn around. */
export function addition({ layers, pageId }: EditorState, layer: Row, anchor?: Anchor): Edit {
  const surrounds = (id: string) => {
    const bounds = layers.bounds(id);
    return bounds !== undefined && holdsRect(boxOf(layer), bounds);
  };
  const adopted = isArtboard(layer) ? layers.roots(pageId).filter((row) => !isArtboard(row) && surrounds(row.id)) : [];
  const adoptions = adopted.map(({ id }): Operation => ({ op: "reparent", id, artboardId: layer.id }));
  return { layerOperations: [{ op: "add", layer, ...anchor }, ...adoptions] };
}

/** Adds a drawn row and goes back to selecting. Text is only added once something has been typed in it. */
export function finishDrawing(room: RoomClient, drawn: Row, slot?: Slot): void {
  const row = slot ? { ...drawn, frame: undefined, ...ownersFor(room.state, slot.ownerId, true) } : drawn;
  if (row.kind === "text" && !refusalFor(room.state, addition(room.state, row))) {
    room.cancelDraft();
    room.select([]);
    room.setView({ tool: "select", typing: { id: row.id, fresh: { ...row, layoutH: "hug" }, anchor: slot?.anchor } });
    return;
  }
  room.edit(`Add ${kindName(row).toLowerCase()}`, addition(room.state, row, slot?.anchor));
  room.select([row.id]);
  room.setView({ tool: "select" });
}

/** What a click draws, or with no point, what Enter draws. */
export function placeDefault(room: RoomClient, tool: DrawingTool, at?: Point, pointedSlot?: Slot): void {
  const { state } = room;
  const canFlow = tool === "text" || tool === "rectangle" || tool === "ellipse";
  const slot = canFlow ? (at ? pointedSlot : selectedSlot(state)) : undefined;
  if (tool === "artboard" && (!at || artboardAt(state, at))) {
    addArtboard(room);
    return;
  }
  const centre = at ?? landingPlace(state).centre;
  const width = artboardAt(state, centre)?.w ?? SLIDE.w;
  const side = Math.round(width / 8);
  const sizes: Record<DrawingTool, Size> = {
    artboard: boxOf(state.layers.artboards(state.pageId).at(-1) ?? { id: "", ...SLIDE }),
    text: { w: 0, h: bodyLineHeight(state, width) },
    rectangle: { w: side, h: side },
    ellipse: { w: side, h: side },
    line: { w: side, h: 0 },
    arrow: { w: side, h: 0 },
  };
  const { w, h } = sizes[tool];
  const from = { x: Math.round(centre.x - w / 2), y: Math.round(centre.y - h / 2) };
  const row = drawnRow(state, tool, newLayerId(tool), from, { x: from.x + w, y: from.y + h });
  const sizing = slot ? textInFlow(state.layers.get(slot.ownerId)) : huggingBoth(row, state.layers.get(row.frame ?? ""));
  finishDrawing(room, tool === "text" ? { ...row, ...sizing } : row, slot);
  if (tool === "artboard") room.reveal(room.state.selection);
}
