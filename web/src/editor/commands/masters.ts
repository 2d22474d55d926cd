/** Goes to the masters, makes them, and puts slides on them. */

import { centreOf, holdsPoint, holdsRect } from "../geometry";
import {
  boxOf,
  copyOf,
  type Edit,
  type EditorState,
  isArtboard,
  isMaster,
  isMastersPage,
  type LayerTree,
  mastersPageOf,
  newLayerId,
  type Operation,
  type Patch,
  type RoomClient,
  type Row,
  storedPageOf,
} from "../room";
import { growing } from "./hugging";
import { ownersFor, together } from "./parents";
import {
  awaitedBy,
  emptyPlaceholders,
  freeRole,
  layersWithRoles,
  mastersOf,
  placeholderOf,
  placeholdersFor,
  resetting,
} from "./placeholders";
import { withoutRole } from "./roles";
import { describe } from "./selection";
import { currentSlide, roomForCopies } from "./slides";
import { duplication } from "./structure";
import { zoomToSelection } from "./zoom";

/** What a text can show of its deck, each as it is written in the text. */
export const TEXT_FIELDS = [
  { source: "{=slide}", label: "Slide number" },
  { source: "{=slides}", label: "Number of slides" },
  { source: "{=title}", label: "Document title" },
] as const;

const cameFrom = new WeakMap<RoomClient, Pick<EditorState, "pageId" | "camera" | "selection">>();

export const allMasters = (layers: LayerTree): Row[] => layers.allArtboards().filter(isMaster);

/** Goes to a master: this one, or else the current slide's, or else the first. */
export function showMasters(room: RoomClient, masterId?: string): void {
  const { layers, pageId, camera, selection } = room.state;
  if (!isMastersPage(pageId)) cameFrom.set(room, { pageId, camera, selection });
  const master = layers.get(masterId ?? "") ?? mastersOf(layers, currentSlide(room.state))[0] ?? allMasters(layers)[0];
  room.showPage(master ? layers.pageOf(master.id) : mastersPageOf(pageId));
  if (!master) return;
  room.select([master.id]);
  zoomToSelection(room);
}

/** Goes back to the slides, as they were left. */
export function leaveMasters(room: RoomClient): void {
  const before = cameFrom.get(room);
  cameFrom.delete(room);
  room.showPage(before?.pageId ?? storedPageOf(room.state.pageId));
  if (!before) return;
  room.setCamera(before.camera);
  room.select(before.selection);
}

export function toggleMasters(room: RoomClient): void {
  if (isMastersPage(room.state.pageId)) leaveMasters(room);
  else showMasters(room);
}

export async function addMasters(room: RoomClient): Promise<void> {
  await room.edit("Add masters", { layerOperations: [{ op: "masters" }] });
  if (isMastersPage(room.state.pageId)) showMasters(room);
}

/** Roles for a slide's texts that have none: the largest is the title. A text with a field in it stays on every slide. */
export function guessedRoles(layers: LayerTree, slideId: string): Map<string, string> {
  const taken = layersWithRoles(layers, slideId).map(({ role }) => role);
  const isFree = (row: Row) => row.kind === "text" && !row.role && !row.text?.includes("{=") && !layers.isLocked(row.id);
  const texts = layers.rows(layers.descendants(slideId)).filter(isFree);
  const roles = new Map<string, string>();
  for (const { id } of texts.sort((a, b) => (b.fontSize ?? 0) - (a.fontSize ?? 0) || (a.y ?? 0) - (b.y ?? 0))) {
    const role = taken.includes("title") ? freeRole("body", taken) : "title";
    taken.push(role);
    roles.set(id, role);
  }
  return roles;
}

/** Copies the current slide as a master, whose texts are placeholders, and goes to it. */
export function makeMaster(room: RoomClient): void {
  const { layers, pageId } = room.state;
  const slide = currentSlide(room.state);
  if (!slide) return;
  const amongMasters = { ...room.state, pageId: mastersPageOf(pageId) };
  const copy = duplication(layers, slide.id, { x: 0, y: 0 });
  const lastId = layers.artboards(amongMasters.pageId).at(-1)?.id;
  const { offsets, operations } = roomForCopies(amongMasters, [slide], { [slide.id]: copy.newId }, lastId);
  const roles = guessedRoles(layers, slide.id);
  const placeholders = layers.rows(layers.descendants(slide.id)).flatMap((row): Patch[] => {
    const [id, role] = [copy.childIds?.[row.id], roles.get(row.id)];
    // What lies in a placeholder is not drawn on slides.
    if (id && row.role && layers.children(row.id).length > 0)
      return [withoutRole(copyOf(row, { [row.id]: id }, offsets.get(copy.newId)))];
    return id && role ? [{ id, set: { role, ...growing(row) } }] : [];
  });
  const name = slide.name || `Master ${allMasters(layers).length + 1}`;
  room.edit(`Make a master from ${describe(layers, [slide.id])}`, {
    layerOperations: [{ ...copy, offset: offsets.get(copy.newId) }, ...operations],
    layerPatches: [{ id: copy.newId, set: { role: "master", name, notes: null, hidden: null } }, ...placeholders],
  });
  if (room.state.layers.has(copy.newId)) showMasters(room, copy.newId);
}

const adding = (rows: readonly Row[]): Operation[] => rows.map((layer) => ({ op: "add", layer }));

/** The slide keeps its content. It gains the placeholders that it lacks and has room for, and loses the empty ones that have no place there. */
export function changingMaster(layers: LayerTree, slide: Row, master: Row | undefined): Edit {
  const changed = { ...slide, master: master?.id };
  const offered = placeholdersFor(layers, changed);
  const isLeftOver = (row: Row) => awaitedBy(layers, row) && !offered.has(row.role ?? "") && !layers.isLocked(row.id);
  const removals = layersWithRoles(layers, slide.id)
    .filter(isLeftOver)
    .map(({ id }): Operation => ({ op: "remove", id }));
  const staying = layers
    .rows(layers.children(slide.id))
    .flatMap((row) => (row.hidden || awaitedBy(layers, row) || offered.has(row.role ?? "") ? [] : (layers.bounds(row.id) ?? [])))
    .filter((bounds) => !holdsRect(bounds, boxOf(slide)));
  const isClear = (row: Row) => !staying.some((bounds) => holdsPoint(bounds, centreOf(boxOf(row))));
  // The white of a blank slide would cover the master's fill.
  const isBlankWhite = master && slide.bg === "#ffffff" && !slide.inherited?.placeholder?.bg;
  return {
    layerOperations: [...removals, ...(isMaster(slide) ? [] : adding(emptyPlaceholders(layers, changed).filter(isClear)))],
    layerPatches: [{ id: slide.id, set: { master: master?.id ?? null, ...(isBlankWhite && { bg: null }) } }],
  };
}

export function changeMaster(room: RoomClient, slides: readonly Row[], master: Row | undefined): void {
  const { layers } = room.state;
  const changed = slides.filter((slide) => slide.master !== master?.id);
  const ids = changed.map(({ id }) => id);
  if (ids.length > 0)
    room.edit(
      `Change the master of ${describe(layers, ids)}`,
      together(changed.map((slide) => changingMaster(layers, slide, master))),
    );
}

/** Takes a slide, or a layer that fills a placeholder, back to how its master has it. The content stays. */
export function resettingToMaster(layers: LayerTree, row: Row): Edit {
  if (!isArtboard(row)) return { layerPatches: placeholderOf(layers, row) ? resetting(layers, row) : [] };
  if (!isMaster(layers.get(row.master ?? ""))) return {};
  const filling = layersWithRoles(layers, row.id).filter((each) => !layers.isLocked(each.id));
  const fill = (["bg", "grad"] as const).filter((field) => row[field] && !row.inherited?.placeholder?.[field]);
  return together([
    ...filling.map((each) => resettingToMaster(layers, each)),
    {
      layerOperations: isMaster(row) ? [] : adding(emptyPlaceholders(layers, row)),
      layerPatches: fill.length > 0 ? [{ id: row.id, unset: fill }] : [],
    },
  ]);
}

const resettingSelection = ({ layers, selection }: EditorState): Edit =>
  together(layers.rows(layers.outermost(selection)).map((row) => resettingToMaster(layers, row)));

export function canResetToMaster(state: EditorState): boolean {
  const { layerOperations = [], layerPatches = [] } = resettingSelection(state);
  return layerOperations.length + layerPatches.length > 0;
}

export function resetToMaster(room: RoomClient): void {
  room.edit(`Reset ${describe(room.state.layers, room.state.selection)} to the master`, resettingSelection(room.state));
}

/** On a master this makes the layer a placeholder, and on a slide it makes it fill one. No role ends that. */
export function setRole(room: RoomClient, row: Row, role: string | undefined): void {
  const { layers } = room.state;
  const label = `Change the role of ${describe(layers, [row.id])}`;
  const artboard = layers.artboardOf(row.id);
  const others = layersWithRoles(layers, artboard?.id ?? "").filter(({ id }) => id !== row.id);
  if (!role) room.edit(label, { layerPatches: [{ id: row.id, unset: ["role"] }] });
  else if (isMaster(artboard)) {
    const taken = others.map((each) => each.role);
    room.edit(label, { layerPatches: [{ id: row.id, set: { role: freeRole(role, taken), ...growing(row) } }] });
  } else {
    const replaced = others.filter((each) => each.role === role && awaitedBy(layers, each));
    room.edit(label, {
      layerOperations: replaced.map(({ id }) => ({ op: "remove", id })),
      layerPatches: [{ ...resetting(layers, row)[0], id: row.id, set: { role } }],
    });
  }
}

/** Adds a text with one field at the foot of a master: the title on the left, and numbers on the right. */
export function addFieldText(room: RoomClient, master: Row, { source, label }: (typeof TEXT_FIELDS)[number]): void {
  const { x, y, w, h } = boxOf(master);
  const [margin, isTitle] = [Math.round(w / 16), source === "{=title}"];
  const width = isTitle ? Math.round(w / 2) : margin * 2;
  const box = { x: isTitle ? x + margin : x + w - margin - width, y: Math.round(y + h * 0.92), w: width };
  const id = newLayerId("text");
  const words = { kind: "text", $style: "caption", text: source, name: label, align: isTitle ? "left" : "right" } as const;
  room.edit(`Add a field to ${describe(room.state.layers, [master.id])}`, {
    layerOperations: [{ op: "add", layer: { id, ...words, ...box, ...ownersFor(room.state, master.id) } }],
  });
  room.select([id]);
}
