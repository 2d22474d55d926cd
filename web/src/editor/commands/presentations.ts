/** Takes PowerPoint files into the open document. */

import type { Schemas } from "../../api/client";
import { PRESENTATION_TYPES, postToImport, watchImport } from "../../documents/import";
import { showImportReport } from "../../documents/import-report";
import type { TransferControl } from "../../files/transfers";
import { count } from "../../ui";
import { type RoomClient, type Row, storedPageOf } from "../room";
import { addingImportedSlides } from "./imported-slides";
import { untilFreeToEdit } from "./picture-uploads";
import { chooseFiles } from "./pictures";
import { currentSlide } from "./slides";

type Answer = Omit<Schemas["ImportedLayers"], "boxes"> & { boxes: Row[] };

/** Adds each file's slides after the current one, as one undo step for each file. */
export async function insertPresentations(room: RoomClient, files: readonly File[]): Promise<void> {
  let afterId = currentSlide({ ...room.state, pageId: storedPageOf(room.state.pageId) })?.id;
  for (const file of files) {
    const release = room.expectEdit();
    afterId = (await watchImport(file, (transfer) => insert(room, file, afterId, transfer)).finally(release)) ?? afterId;
  }
}

export async function pickPresentations(room: RoomClient): Promise<void> {
  await insertPresentations(room, await chooseFiles(PRESENTATION_TYPES, { multiple: true }));
}

/** Gives the id of the last slide that it has added. */
async function insert(room: RoomClient, file: File, wantedId: string | undefined, transfer: TransferControl) {
  const { boxes, report } = await postToImport<Answer>(`/api/v1/sessions/${encodeURIComponent(room.id)}/import`, file, transfer);
  await untilFreeToEdit(room, transfer.signal);
  const { state } = room;
  const afterId = wantedId !== undefined && state.layers.has(wantedId) ? wantedId : undefined;
  const there = afterId ? { ...state, pageId: state.layers.pageOf(afterId) } : state;
  const { layerOperations, slideIds, newIds } = addingImportedSlides(there, boxes, afterId);
  if (layerOperations.length === 0) {
    room.notify(`${file.name} has no slides, and its masters are here already.`);
    return undefined;
  }
  const outcome = room.edit(slideIds.length > 0 ? `Import ${count(slideIds.length, "slide")}` : "Import masters", {
    layerOperations,
  });
  const shown = slideIds.length > 0 ? slideIds : Object.values(newIds);
  room.reveal(shown);
  room.select(shown);
  // The edit is on its way, so there is nothing left to cancel.
  transfer.dismiss();
  if ((await outcome).t === "refused") return undefined;
  const lines = report.map((line) => ({ ...line, artboardId: newIds[line.artboardId ?? ""] ?? null }));
  if (lines.length > 0) showImportReport({ fileName: file.name, documentId: room.id, report: lines });
  return slideIds.at(-1);
}
