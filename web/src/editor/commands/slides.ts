/** Adds slides, and masters, at their place in the order and on the canvas. */

import { bleedOf, centreOf, dpiOf, holdsRect, minus, ORIGIN, type Point, type Size, union, viewOf } from "../geometry";
import {
  boxOf,
  type EditorState,
  insertion,
  isMaster,
  isMastersPage,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
  storedPageOf,
} from "../room";
import { type ArtboardSize, artboardAt, artboardRow, SLIDE } from "./create";
import { emptyPlaceholders, firstPlaceholders } from "./placeholders";
import { describe } from "./selection";

const ARTBOARD_GAP = 120;
/** Between the row of masters and the slides below it. */
const MASTERS_GAP = 480;

/** The page's slides that are selected or hold some of the selection, in their order. */
export function slidesInUse({ layers, pageId, selection }: EditorState): Row[] {
  const ids = new Set(selection.map((id) => layers.artboardOf(id)?.id));
  return layers.artboards(pageId).filter(({ id }) => ids.has(id));
}

/** The slide that a new one follows: the selection's, or the one that the view has gone to, or else the last. */
export function currentSlide(state: EditorState): Row | undefined {
  const slides = state.layers.artboards(state.pageId);
  const view = viewOf(state.camera, state.viewport);
  const areAllInView = slides.every((row) => holdsRect(view, boxOf(row)));
  return slidesInUse(state).at(-1) ?? (areAllInView ? undefined : artboardAt(state, centreOf(view))) ?? slides.at(-1);
}

/** For a page's first slide: beside its loose layers. For its first master: above its slides. */
function firstPlace({ layers, pageId }: EditorState, { h }: Size): Point {
  const taken = union(layers.roots(storedPageOf(pageId)).map(({ id }) => layers.bounds(id)));
  if (isMastersPage(pageId)) return { x: Math.round(taken?.x ?? 0), y: Math.round((taken?.y ?? 0) - h - MASTERS_GAP) };
  return { x: taken ? Math.round(taken.x + taken.w + ARTBOARD_GAP) : 0, y: 0 };
}

/** Where new slides go after another, and the operations to follow their addition, which order them and make room. */
export function roomFor(state: EditorState, arriving: readonly (Size & { id: string })[], afterId = currentSlide(state)?.id) {
  if (arriving.length === 0) return { placeOf: () => ORIGIN, operations: [] };
  const start = firstPlace(state, arriving[0] ?? SLIDE);
  const { places, operations } = insertion(state.layers, state.pageId, { arriving, afterId }, start);
  return { placeOf: (id: string): Point => places.get(id) ?? start, operations };
}

/** The same for copies of artboards, each with how far it goes. */
export function roomForCopies(state: EditorState, originals: readonly Row[], newIds: Record<string, string>, afterId?: string) {
  const arriving = originals.map((row) => ({ ...boxOf(row), id: newIds[row.id] ?? "" }));
  const { placeOf, operations } = roomFor(state, arriving, afterId);
  return { offsets: new Map(arriving.map((copy) => [copy.id, minus(placeOf(copy.id), copy)])), operations };
}

function sizeOf(artboard: Row | undefined): ArtboardSize {
  if (!artboard) return SLIDE;
  const { w, h } = boxOf(artboard);
  return { w, h, dpi: artboard.dpi && dpiOf(artboard), bleed: artboard.bleed && bleedOf(artboard) };
}

function add(room: RoomClient, { w, h, dpi, bleed }: ArtboardSize, master?: Row): void {
  const { state } = room;
  const id = newLayerId("artboard");
  const { placeOf, operations } = roomFor(state, [{ id, w, h }]);
  const { x, y } = placeOf(id);
  const blank = { ...artboardRow(state, id, { x, y, w, h }), ...(dpi && { dpi }), ...(bleed && { bleed }) };
  const slide: Row = master ? { ...blank, bg: undefined, master: master.id } : blank;
  const contents = isMaster(slide) ? firstPlaceholders(slide) : emptyPlaceholders(state.layers, slide);
  const additions = [slide, ...contents].map((layer): Operation => ({ op: "add", layer }));
  const label = isMaster(slide) ? "Add master" : master ? "Add slide" : "Add artboard";
  room.edit(label, { layerOperations: [...additions, ...operations] });
  room.select([id]);
  room.setView({ tool: "select" });
  room.reveal([id]);
}

/** Adds a slide of this master after the current one. With none, it is blank. */
export function addSlide(room: RoomClient, master: Row | undefined): void {
  const { state } = room;
  add(room, sizeOf(master ?? currentSlide(state) ?? state.layers.artboards(storedPageOf(state.pageId))[0]), master);
}

/** Adds an artboard after the current one: of this size, or else like it. */
export function addArtboard(room: RoomClient, size?: ArtboardSize): void {
  const master = room.state.layers.get(currentSlide(room.state)?.master ?? "");
  if (size) add(room, size);
  else addSlide(room, isMaster(master) && !isMastersPage(room.state.pageId) ? master : undefined);
}

/** Moves slides to lie before the one that has this index now. The canvas follows. */
export function moveSlides(room: RoomClient, ids: readonly string[], index: number): void {
  const { layers, pageId } = room.state;
  const order = layers.artboards(pageId).map(({ id }) => id);
  const moved = order.filter((id) => ids.includes(id));
  const [before, after] = [order.slice(0, index), order.slice(index)].map((part) => part.filter((id) => !ids.includes(id)));
  if ([before, moved, after].flat().every((id, at) => id === order[at])) return;
  const anchor = before?.length ? { afterId: before.at(-1) } : { beforeId: after?.[0] };
  const layerOperations = moved.map(
    (id, at): Operation => ({ op: "reorder", id, ...(at > 0 ? { afterId: moved[at - 1] } : anchor) }),
  );
  room.edit(`Rearrange ${describe(layers, moved)}`, { layerOperations });
}

/** Lays the page's slides out evenly, in their order. */
export function tidySlides(room: RoomClient): void {
  room.edit("Tidy up the slides", { layerOperations: [{ op: "arrange", pageId: storedPageOf(room.state.pageId) }] });
}
