import { centreOf, holdsPoint, minus, ORIGIN, overlaps, type Point, plus, type Rect, redrawnLine, viewOf } from "../geometry";
import {
  boxOf,
  copyOf,
  type EditorState,
  endsOf,
  type Fields,
  gridOf,
  hasCells,
  hasLayout,
  isArtboard,
  isConnector,
  isMaster,
  isMastersPage,
  mastersPageOf,
  newLayerId,
  type Operation,
  type RoomClient,
  type Row,
  referencesOf,
  type Slot,
} from "../room";
import { htmlNote, noteIn } from "../text/html";
import { paragraphsOf } from "../text/row-text";
import { copiedCellFormats, hasTooManyCells, TOO_MANY_CELLS } from "./clipboard-cells";
import { type Pasted, pastedContent } from "./clipboard-content";
import { addingMasters, addingStyles, type CopiedMasters, copiedMasters } from "./clipboard-masters";
import { copiedWords } from "./clipboard-words";
import { artboardAt, landingPlace } from "./create";
import { addTable, isDataFile, placeDataFiles } from "./data";
import { inFlowOrder, ownersFor, PLACE_FIELDS, selectedSlot } from "./parents";
import { placeFiles } from "./pictures";
import { inReadingOrder } from "./reading-order";
import { withUniqueRoles } from "./roles";
import { roomForCopies, slidesInUse } from "./slides";
import { nextOrder } from "./structure";
import { addText } from "./text";

/** Copied layers. They travel unseen in the clipboard's HTML, the one format that both keys and menus can read in every browser. */
interface Clipping extends CopiedMasters {
  bounds: Rect;
  /** The top left of the artboard that the layers were on. */
  origin?: Point;
  /** Each container comes before what it holds. */
  boxes: Row[];
  /** Those of the plain text. Another program may keep the clipping while its words are changed there. */
  letters: string;
}

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");

/** A connector's own line is where it runs now, for any end whose layer is not pasted with it. */
function asDrawn(room: RoomClient, row: Row): Fields {
  const ends = isConnector(row) && endsOf(row, room.fragments.get(row.id));
  return ends ? redrawnLine(...ends) : {};
}

/** A row that is pasted without its container. Outside a flow there is nothing for it to fill. */
function withoutPlace(row: Row, isInFlow: boolean): Row {
  const filling = isInFlow ? [] : (["layoutW", "layoutH"] as const).filter((field) => row[field] === "fill");
  return { ...row, ...Object.fromEntries([...PLACE_FIELDS, ...filling].map((field) => [field, undefined])) };
}

/** Puts the selection on the clipboard: its layers for Easel, and their words or cells for other programs. Returns whether there is one. */
export function copy(room: RoomClient, clipboard: DataTransfer): boolean {
  const { layers, selection } = room.state;
  const ids = inFlowOrder(layers, layers.outermost(selection));
  const bounds = layers.boundsOfAll(ids);
  if (!bounds) return false;
  const home = layers.artboardOf(ids[0] ?? "");
  const origin = home && { x: home.x ?? 0, y: home.y ?? 0 };
  // A row that is added without a position gets a default one.
  const boxes = layers
    .rows(layers.withDescendants(ids))
    .map((row) => ({ ...row, x: row.x ?? 0, y: row.y ?? 0, ...asDrawn(room, row) }));
  const texts = boxes.flatMap((row) => (row.text && !layers.isHidden(row.id) ? row.id : []));
  const [sheet] = boxes.length === 1 ? boxes.filter(hasCells) : [];
  const words = sheet ? copiedCellFormats(gridOf(sheet).cells) : copiedWords(inReadingOrder(layers, texts).flatMap(paragraphsOf));
  const letters = lettersOf(words["text/plain"]);
  const note = htmlNote(
    "layers",
    JSON.stringify({ bounds, origin, boxes, letters, ...copiedMasters(room.state, boxes) } satisfies Clipping),
  );
  clipboard.setData("text/html", words["text/html"] + note);
  if (sheet || texts.length > 0) clipboard.setData("text/plain", words["text/plain"]);
  return true;
}

function readClipping(clipboard: Pasted): Clipping | undefined {
  try {
    const clipping = JSON.parse(noteIn(clipboard.getData("text/html"), "layers") ?? "");
    const isCurrent = clipping.letters === lettersOf(clipboard.getData("text/plain"));
    return isCurrent && Array.isArray(clipping.boxes) && clipping.bounds ? clipping : undefined;
  } catch {
    return undefined;
  }
}

/** Adds files that were dropped or pasted: spreadsheets as tables, and the rest as pictures. */
export function takeFiles(room: RoomClient, files: readonly File[], at?: Point): void {
  const pictures = files.filter((file) => !isDataFile(file));
  if (pictures.length > 0) placeFiles(room, pictures, at);
  placeDataFiles(room, files.filter(isDataFile), at);
}

/** Pastes copied layers, pictures, cells or words, whichever the clipboard holds. */
export function paste(room: RoomClient, clipboard: Pasted): void {
  const clipping = readClipping(clipboard);
  if (clipping) {
    pasteLayers(room, clipping);
    return;
  }
  if (hasTooManyCells(clipboard)) {
    room.notify(TOO_MANY_CELLS);
    return;
  }
  const content = pastedContent(clipboard);
  if (!content) room.notify("The clipboard holds no layers, words or pictures.");
  else if ("files" in content) takeFiles(room, content.files);
  else if ("table" in content) addTable(room, content.table);
  else addText(room, content.words);
}

/** Adds copied layers under new ids. The server finds a picture by its checksum, among those that the person may see. */
function pasteLayers(room: RoomClient, clipping: Clipping): void {
  const { boxes } = clipping;
  const { state } = room;
  const newIds = Object.fromEntries(boxes.map((row) => [row.id, newLayerId(row.kind)]));
  const copied = new Set(Object.values(newIds));
  const [first] = boxes;
  // A card goes into a row of its like, but beside another card or its own original.
  const isCard = first && hasLayout(first) && state.selection.some((id) => id === first.id || state.layers.isInFlow(id));
  const slot = boxes.some(isArtboard) ? undefined : selectedSlot(state, isCard ? clipping.bounds : undefined);
  const { offset, artboard } = slot ? inContainer(state, clipping, slot) : destination(state, clipping);
  const slides = roomForSlides(state, boxes, newIds);
  const shift = [...slides.offsets.values()][0] ?? { x: Math.round(offset.x), y: Math.round(offset.y) };
  const rows = boxes.map((original): Row => {
    const { pageId, ...copy } = copyOf(original, newIds, slides.offsetOf(original) ?? shift);
    const outside = referencesOf(copy).filter(([field, id]) => !copied.has(id) && field !== "master");
    const row = { ...copy, ...Object.fromEntries(outside.map(([field]) => [field, undefined])) };
    if (isArtboard(row)) {
      const role = isMastersPage(state.pageId) ? "master" : row.role;
      return { ...row, ...ownersFor(state, null), order: nextOrder(state.layers), role };
    }
    // Its label goes on lying on the line.
    if (isConnector(original) && !isConnector(row)) row.keepsOrder = true;
    if (row.frame || row.group || row.layoutOwner)
      return { ...row, ...ownersFor(state, artboard?.id ?? null), ...(row.frame && { frame: row.frame }) };
    const owner = isConnector(row) ? undefined : slot;
    return {
      ...withoutPlace(row, owner !== undefined),
      ...ownersFor(state, owner?.ownerId ?? artboard?.id ?? null, owner !== undefined),
    };
  });
  let anchor = slot?.anchor;
  const layerOperations = rows.map((layer): Operation => {
    if (!slot || layer.layoutOwner !== slot.ownerId) return { op: "add", layer };
    const operation: Operation = { op: "add", layer, ...anchor };
    anchor = { afterId: layer.id };
    return operation;
  });
  const slide = rows.find(isArtboard);
  const [masters, styles] = slide ? [addingMasters(state, clipping), addingStyles(state, clipping, slide)] : [[], []];
  room.edit(
    "Paste",
    withUniqueRoles(state.layers, { layerOperations: [...masters, ...layerOperations, ...slides.operations, ...styles] }),
  );
  room.select(room.state.layers.outermost([...copied]));
  room.reveal(room.state.selection);
}

/** Pasted slides follow the selected one, or else their originals. Masters go among the masters. */
function roomForSlides(state: EditorState, boxes: readonly Row[], newIds: Record<string, string>) {
  const originals = boxes.filter(isArtboard).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const there = originals.some(isMaster) ? { ...state, pageId: mastersPageOf(state.pageId) } : state;
  const anchor =
    slidesInUse(there).at(-1) ?? state.layers.artboards(there.pageId).findLast(({ id }) => Object.hasOwn(newIds, id));
  const { offsets, operations } = roomForCopies(there, originals, newIds, anchor?.id);
  // Each container comes before what it holds.
  const byOriginal = new Map<string, Point | undefined>();
  for (const { id, frame, group, layoutOwner } of boxes)
    byOriginal.set(id, offsets.get(newIds[id] ?? "") ?? byOriginal.get(frame || group || layoutOwner || ""));
  const offsetOf = (row: Row) => byOriginal.get(row.id);
  return { offsets, offsetOf, operations };
}

/** The flow decides the place. Until it has, the layers show at their container's corner. */
function inContainer({ layers }: EditorState, { bounds }: Clipping, { ownerId }: Slot): { offset: Point; artboard?: Row } {
  return { offset: minus(layers.bounds(ownerId) ?? bounds, bounds), artboard: layers.artboardOf(ownerId) };
}

/** Where a paste lands: layers go to the same place on an artboard if they fit there. */
function destination(state: EditorState, { boxes, bounds, origin }: Clipping): { offset: Point; artboard?: Row } {
  if (boxes.some(isArtboard)) return { offset: ORIGIN };
  const { artboard, centre } = landingPlace(state);
  const centred = minus(centre, centreOf(bounds));
  if (!origin && overlaps(viewOf(state.camera, state.viewport), bounds) && !artboardAt(state, centreOf(bounds)))
    return { offset: ORIGIN };
  if (!artboard || !origin) return { offset: centred, artboard };
  const area = boxOf(artboard);
  const offset = minus(area, origin);
  const fits = holdsPoint(area, plus(centreOf(bounds), offset));
  return { offset: fits ? offset : centred, artboard };
}
