/** Converts SVG pictures to layers. The server makes the edit, since only its workers read an SVG. */

import { create } from "zustand";
import { api, unwrap } from "../../api/client";
import { toastError } from "../../ui";
import { showConversionReport } from "../panels/conversion-report";
import { type EditorState, lockOn, type RoomClient, type Row } from "../room";
import { until } from "./picture-uploads";

export const useIsConverting = create(() => false);

const isSvg = ({ kind, image }: Row) => kind === "image" && typeof image === "object" && image.format === "svg";

/** The selection, if it is one SVG picture that may be changed. */
export function convertible({ layers, selection, canEditLayers }: EditorState): Row | undefined {
  const [row, other] = layers.rows(selection);
  return canEditLayers && row && !other && isSvg(row) && !lockOn(layers, row.id) ? row : undefined;
}

export async function convertToLayers(room: RoomClient): Promise<void> {
  const picture = convertible(room.state);
  if (!picture || useIsConverting.getState()) return;
  if (room.state.status !== "live") return room.notify("Converting to layers needs a connection to the server.");
  const leaving = new AbortController();
  room.onClose(() => leaving.abort());
  useIsConverting.setState(true, true);
  try {
    // The server must have the picture as it is shown here.
    await until(room, (state) => state.pendingCount === 0, leaving.signal);
    const params = { path: { id: room.id, layerId: picture.id } };
    const { id, rev, report } = await unwrap(api.POST("/api/v1/sessions/{id}/layers/{layerId}/convert", { params }));
    await until(room, (state) => state.revision >= rev, leaving.signal);
    if (room.state.selection.length === 0) room.select([id]);
    if (report.length > 0) showConversionReport(report);
  } catch (error) {
    if (!leaving.signal.aborted) toastError(error);
  } finally {
    useIsConverting.setState(false, true);
  }
}
