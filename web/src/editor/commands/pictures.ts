import type { StoredImage } from "../../generated/fields";
import { boxHolds, minus, ORIGIN, type Point, plus, type Size, viewOf } from "../geometry";
import {
  boxOf,
  type EditorState,
  hasLayout,
  newLayerId,
  type RoomClient,
  type Row,
  type Spot,
  storedPageOf,
  type WaitingPicture,
} from "../room";
import { artboardAt, landingPlace } from "./create";
import { ownersFor, selectedSlot } from "./parents";
import { uploadPicture } from "./picture-uploads";
import { awaitedBy, layersWithRoles } from "./placeholders";

export const PICTURE_TYPES = ["image/png", "image/jpeg", "image/webp", "image/gif", "image/svg+xml"];
const MAX_ARTBOARD_SHARE = 0.6;
const CASCADE = 32;

export interface Picture extends Size {
  name: string;
  /** A picture that this document has stored, or an asset id. */
  source: StoredImage | string;
}

/** The empty picture placeholder under a point. With no point it is the selected one, or else the artboard's, unless a layout is selected. */
export function placeholderFor(state: EditorState, artboard: Row | undefined, at?: Point): Row | undefined {
  const { layers, selection } = state;
  const onArtboard = layersWithRoles(layers, artboard?.id ?? "");
  const candidates = at
    ? onArtboard.filter((row) => boxHolds(boxOf(row), at))
    : [...(selectedSlot(state) ? [] : onArtboard.toReversed()), ...layers.rows(selection)];
  return candidates.findLast((row) => awaitedBy(layers, row) === "picture" && !layers.isHidden(row.id));
}

function spotFor(state: EditorState, at?: Point): Spot {
  const { artboard, centre } = at ? { artboard: artboardAt(state, at), centre: at } : landingPlace(state);
  const area = artboard ? boxOf(artboard) : viewOf(state.camera, state.viewport);
  return {
    pageId: state.pageId,
    artboardId: artboard?.id,
    origin: area,
    centre,
    area,
    placeholderId: placeholderFor(state, artboard, at)?.id,
    slot: at ? undefined : selectedSlot(state),
  };
}

/** Fills the placeholder at its spot, or else adds a picture there, shrunk to leave room on its artboard. Returns the layer's id. */
function addPicture(room: RoomClient, { name, source, ...size }: Picture, spot: Spot, id = newLayerId("image")): string {
  const { state } = room;
  const placeholder = state.layers.get(spot.placeholderId ?? "");
  if (placeholder && awaitedBy(state.layers, placeholder) === "picture" && !state.layers.isLocked(placeholder.id)) {
    const set = { kind: "image", name, image: source, ...(!placeholder.fit && { fit: "cover" as const }) } as const;
    room.edit("Add picture", { layerPatches: [{ id: placeholder.id, set }] });
    return placeholder.id;
  }
  const artboard = state.layers.get(spot.artboardId ?? "");
  const centre = plus(spot.centre, artboard ? minus(boxOf(artboard), spot.origin) : ORIGIN);
  const container = state.layers.get(spot.slot?.ownerId ?? "");
  const area = container ? boxOf(container) : spot.area;
  const scale = Math.min(1, (area.w * MAX_ARTBOARD_SHARE) / size.w, (area.h * MAX_ARTBOARD_SHARE) / size.h);
  const [w, h] = [Math.max(1, Math.round(size.w * scale)), Math.max(1, Math.round(size.h * scale))];
  const [x, y] = [Math.round(centre.x - w / 2), Math.round(centre.y - h / 2)];
  const ownPage = state.layers.pages.list.find(({ id }) => id === storedPageOf(spot.pageId))?.id ?? state.pageId;
  const pageId = artboard ? state.layers.pageOf(artboard.id) : ownPage;
  const owners = ownersFor({ ...state, pageId }, container?.id ?? artboard?.id ?? null, hasLayout(container));
  const afterId = spot.slot?.anchor.afterId;
  const anchor = container && afterId && state.layers.parentOf(afterId) === container.id ? { afterId } : {};
  const layer: Row = { id, kind: "image", name, x, y, w, h, fit: "cover", image: source, ...owners };
  room.edit("Add picture", { layerOperations: [{ op: "add", layer, ...anchor }] });
  return layer.id;
}

export function placePicture(room: RoomClient, picture: Picture, at?: Point): void {
  room.select([addPicture(room, picture, spotFor(room.state, at))]);
}

/** Uploads pictures and adds each as it arrives. They become the selection, unless the person has gone on to something else. */
export function placeFiles(room: RoomClient, files: readonly File[], at?: Point): void {
  if (!room.state.canEditLayers) {
    room.notify("Pictures cannot be placed here.");
    return;
  }
  const spot = spotFor(room.state, at);
  const cascaded = (index: number) => ({ ...spot, centre: plus(spot.centre, { x: index * CASCADE, y: index * CASCADE }) });
  const added: string[] = [];
  let { selection } = room.state;
  for (const [index, file] of files.entries()) {
    placeWhenUploaded(room, { id: newLayerId("image"), file, spot: cascaded(index) }, (id) => {
      added.push(id);
      if (room.state.selection.join() !== selection.join() || room.state.pageId !== spot.pageId) return;
      room.select(added);
      selection = room.state.selection;
    });
  }
}

/** Until it is placed, the picture is among the room's waiting ones, which the browser's storage keeps. */
export function placeWhenUploaded(room: RoomClient, waiting: WaitingPicture, onPlaced?: (id: string) => void): void {
  const { id, file, spot } = waiting;
  const forget = () => room.setView({ waitingPictures: room.state.waitingPictures.filter((each) => each !== waiting) });
  const place = (image: StoredImage) => {
    const picture = { name: file.name.replace(/\.\w+$/, ""), source: image, w: image.width, h: image.height };
    const placedId = room.state.layers.has(id) ? id : addPicture(room, picture, spot, id);
    onPlaced?.(placedId);
  };
  room.setView({ waitingPictures: [...new Set([...room.state.waitingPictures, waiting])] });
  uploadPicture(room, file, place, forget);
}

/** Opens the system's file picker. */
export function chooseFiles(accept: readonly string[], { multiple = false } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: accept.join(), multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export async function pickPictures(room: RoomClient): Promise<void> {
  placeFiles(room, await chooseFiles(PICTURE_TYPES, { multiple: true }));
}
