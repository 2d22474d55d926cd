import { type Point, type Size, viewOf } from "../geometry";
import { boxOf, type EditorSession, newLayerId, type Row } from "../session";
import { artboardAt, landingPlace } from "./create";
import { ownersFor } from "./structure";

export const PICTURE_TYPES = ["image/png", "image/jpeg", "image/webp", "image/gif", "image/svg+xml"];
/** As a data URI, this still fits in one edit. */
const LARGEST_MEGABYTES = 11;
const LARGEST_SHARE = 0.6;
const CASCADE = 32;

export interface Picture extends Size {
  name: string;
  /** A data URI or an asset id. */
  source: string;
}

export function dataUriOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Reads the files that are pictures, and tells the person about each one that is not. */
export async function readPictures(session: EditorSession, files: readonly File[]): Promise<Picture[]> {
  const read = async (file: File): Promise<Picture | string> => {
    if (!PICTURE_TYPES.includes(file.type)) return `${file.name} is not a PNG, JPEG, WebP, GIF or SVG picture.`;
    if (file.size > LARGEST_MEGABYTES * 2 ** 20) return `${file.name} is larger than ${LARGEST_MEGABYTES} MB.`;
    try {
      const image = Object.assign(new Image(), { src: await dataUriOf(file) });
      await image.decode();
      return {
        name: file.name.replace(/\.\w+$/, ""),
        source: image.src,
        w: image.naturalWidth || 300,
        h: image.naturalHeight || 150,
      };
    } catch {
      return `${file.name} is damaged and cannot be shown.`;
    }
  };
  const results = await Promise.all(files.map(read));
  for (const problem of results.filter((result) => typeof result === "string")) session.notify(problem);
  return results.filter((result) => typeof result !== "string");
}

/** Opens the system's file picker. */
export function chooseFiles(accept: readonly string[], { multiple = false } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: accept.join(), multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Adds pictures around a point, shrunk to leave room on their artboard. Each is a step, since together they could be too large. */
export function placePictures(session: EditorSession, pictures: readonly Picture[], at?: Point): void {
  const { state } = session;
  const { artboard, centre } = at ? { artboard: artboardAt(state, at), centre: at } : landingPlace(state);
  const room = artboard ? boxOf(artboard) : viewOf(state.camera, state.viewport);
  const rows = pictures.map(({ name, source, ...size }, index): Row => {
    const scale = Math.min(1, (room.w * LARGEST_SHARE) / size.w, (room.h * LARGEST_SHARE) / size.h);
    const [w, h] = [Math.max(1, Math.round(size.w * scale)), Math.max(1, Math.round(size.h * scale))];
    const [x, y] = [Math.round(centre.x - w / 2) + index * CASCADE, Math.round(centre.y - h / 2) + index * CASCADE];
    const owners = ownersFor(state, artboard?.id ?? null);
    return { id: newLayerId("image"), kind: "image", name, x, y, w, h, fit: "cover", image: source, ...owners };
  });
  for (const layer of rows) session.edit("Add picture", { layerOperations: [{ op: "add", layer }] });
  if (rows.length > 0) session.select(rows.map(({ id }) => id));
}

export async function placeFiles(session: EditorSession, files: readonly File[], at?: Point): Promise<void> {
  placePictures(session, await readPictures(session, files), at);
}

export async function pickPictures(session: EditorSession): Promise<void> {
  await placeFiles(session, await chooseFiles(PICTURE_TYPES, { multiple: true }));
}
