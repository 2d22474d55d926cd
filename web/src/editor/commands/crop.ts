import { borderOf, type Cropping, centreOf, cropOf, croppingOf, fromLocal, grow } from "../geometry";
import { boxOf, type EditorState, isArtboard, lockOn, type RoomClient, type Row, type RowChanges } from "../room";
import { shapeSize } from "./hugging";
import { rectFields } from "./transform";

/** Where a row's picture lies, if it has one whose size is known. */
export function croppingFor(row: Row | undefined): Cropping | undefined {
  const image = typeof row?.image === "object" && !isArtboard(row) ? row.image : undefined;
  return row && image?.checksum && image.width > 0 && image.height > 0
    ? croppingOf(row, { w: image.width, h: image.height })
    : undefined;
}

export function canCrop({ layers, selection, canEditLayers }: EditorState): boolean {
  const [id = ""] = selection;
  return (
    canEditLayers &&
    selection.length === 1 &&
    croppingFor(layers.get(id)) !== undefined &&
    !lockOn(layers, id) &&
    !layers.isHidden(id)
  );
}

/** Starts or ends cropping the selected picture. Returns false if there is none. */
export function toggleCropping(room: RoomClient): boolean {
  const { croppingId, selection } = room.state;
  if (!canCrop(room.state)) return false;
  room.setView({ croppingId: croppingId ? null : selection[0], tool: "select", hoveredId: null });
  return true;
}

/** The fields that make the layer the window. */
export function cropChanges(row: Row, cropping: Cropping): RowChanges {
  const { w, h } = grow(cropping.window, borderOf(row));
  const centre = fromLocal(boxOf(row), centreOf(cropping.window));
  const { x, y, ...size } = rectFields({ x: centre.x - w / 2, y: centre.y - h / 2, w, h });
  return { x, y, ...shapeSize(row, size), crop: cropOf(cropping, row) };
}

/** Shows all of the picture again, around the part that showed. */
export function uncropChanges(row: Row): RowChanges {
  const picture = croppingFor(row)?.picture;
  return { ...(picture && cropChanges(row, { picture, window: picture })), crop: null };
}
