import { FIELDS } from "../../generated/fields";
import { bodyLineHeight } from "../brief";
import { movedInto, type Point } from "../geometry";
import {
  type Anchor,
  boxOf,
  type Edit,
  hasCells,
  hasLayout,
  isArtboard,
  isBox,
  isGroup,
  isLine,
  newLayerId,
  type RoomClient,
  type Row,
} from "../room";
import { writeMarkup } from "../text/markup";
import type { Paragraph } from "../text/model";
import { landingPlace, SLIDE } from "./create";
import { textInFlow } from "./hugging";
import { ownersFor, selectedSlot } from "./parents";
import { pickPictures } from "./pictures";
import { awaitedBy } from "./placeholders";

const PASTED_WIDTH_SHARE = 0.6;

export const canHoldText = (row: Row | undefined): row is Row =>
  row !== undefined &&
  !(row.icon || row.qr) &&
  (row.kind === "text" ||
    (isBox(row) && !hasLayout(row)) ||
    isLine(row) ||
    (Boolean(row.text) && !isArtboard(row) && !isGroup(row)));

export const hasWords = (row: Row): boolean => row.kind === "text" || (Boolean(row.text) && !isArtboard(row));

/** Whether nothing would be left of a layer without its words. An agent's card with a label is of the kind `text` too. */
export const isOnlyWords = ({ kind, bg, grad, image, stroke, strokeW }: Row): boolean =>
  kind === "text" && !bg && !grad && !image && !(stroke && strokeW);

/** The edit that adds a text layer, in the body style unless it has another. */
export const textAddition = (row: Row, anchor?: Anchor): Edit => ({
  layerOperations: [{ op: "add", layer: { $style: "body", ...row }, ...anchor }],
});

/** Why a layer cannot hold this `text` or these `notes`, if it cannot. */
export function lengthRefusal(value: string, field: "text" | "notes" = "text"): string | undefined {
  const { maxLength } = FIELDS[field];
  const length = value.length > maxLength ? [...value].length : 0;
  if (length <= maxLength) return undefined;
  return `That would make a text of ${length.toLocaleString("en")} characters with its styles. The most is ${maxLength.toLocaleString("en")}.`;
}

/** Adds words as a text layer in the middle of the view, below any that was just added there. Returns false if it is refused. */
export function addText(room: RoomClient, paragraphs: readonly Paragraph[]): boolean {
  const text = writeMarkup(paragraphs);
  const refusal = lengthRefusal(text);
  if (refusal) {
    room.notify(refusal);
    return false;
  }
  const { state } = room;
  const { artboard, centre } = landingPlace(state);
  const w = Math.round((artboard?.w ?? SLIDE.w) * PASTED_WIDTH_SHARE);
  // Only to place it. The room measures the real height.
  const h = bodyLineHeight(state, artboard?.w) * paragraphs.length;
  const centred = { x: Math.round(centre.x - w / 2), y: Math.round(centre.y - h / 2), w, h };
  const box = artboard ? movedInto(centred, boxOf(artboard)) : centred;
  const neighbours = artboard ? state.layers.rows(state.layers.children(artboard.id)) : state.layers.roots(state.pageId);
  const lowest = artboard ? boxOf(artboard).y + boxOf(artboard).h - 2 * h : Infinity;
  while (box.y <= lowest && neighbours.some(({ x, y }) => x === box.x && y === box.y)) box.y += Math.ceil(h);
  const id = newLayerId("text");
  const slot = selectedSlot(state);
  const place = slot
    ? { ...textInFlow(state.layers.get(slot.ownerId)), ...ownersFor(state, slot.ownerId, true) }
    : ownersFor(state, artboard?.id ?? null);
  room.edit("Add text", textAddition({ id, kind: "text", text, ...box, layoutH: "hug", ...place }, slot?.anchor));
  room.select([id]);
  return room.state.layers.has(id);
}

/** Opens a layer's words or cells for typing, or asks for the picture that its placeholder awaits. Returns false if it takes neither. */
export function startTyping(room: RoomClient, id: string, at?: Point): boolean {
  const { layers, canEditLayers } = room.state;
  if (canEditLayers && awaitedBy(layers, layers.get(id)) === "picture" && !layers.isLocked(id)) {
    room.select([id]);
    pickPictures(room);
    return true;
  }
  const takesTyping = hasCells(layers.get(id)) || canHoldText(layers.get(id));
  const isContainer = layers.children(id).length > 0 && !layers.get(id)?.text;
  if (!canEditLayers || !takesTyping || isContainer || layers.isLocked(id) || layers.isHidden(id)) return false;
  room.select([id]);
  room.setView({ typing: { id, at }, hoveredId: null });
  return true;
}
