import { useQuery } from "@tanstack/react-query";
import type { DragEvent } from "react";
import { documentQuery } from "../../documents/documents";
import { useDropTarget } from "../../drop/drop-target";
import { CANVAS_ID } from "../actions/focus";
import { insertPresentations, placePicture, takeFiles } from "../commands";
import { holdsPoint, minus, type Point, toCanvas } from "../geometry";
import { type RoomClient, useEditor } from "../room";

export const PICTURE_DRAG_TYPE = "application/x-easel-picture";

/** The canvas point under a drag, unless it is over a panel. */
function dropPoint({ state }: RoomClient, event: { clientX: number; clientY: number }): Point | undefined {
  const area = document.getElementById(CANVAS_ID)?.getBoundingClientRect();
  const screen = area && minus({ x: event.clientX, y: event.clientY }, area);
  return screen && holdsPoint({ x: 0, y: 0, ...state.viewport }, screen) ? toCanvas(state.camera, screen) : undefined;
}

/** Pictures and CSV files that are dropped anywhere on the page are placed, and a presentation's slides are added. Any other document is imported beside this one. */
export function useFileDrop(room: RoomClient) {
  const entry = useQuery(documentQuery(room.id)).data;
  const takesSlides = useEditor((state) => state.canEditLayers);
  useDropTarget({
    presentations: takesSlides
      ? { hint: "Drop to add its slides after this one", onFiles: (files) => insertPresentations(room, files) }
      : undefined,
    place: entry?.canEdit ? { projectId: entry.projectId, folderId: entry.folderId ?? undefined } : undefined,
    onFiles: (files, event) => takeFiles(room, files, dropPoint(room, event)),
  });
}

/** The handlers of an element that takes pictures dragged from the picker. */
export function pictureDropProps(room: RoomClient) {
  return {
    onDragOver: (event: DragEvent) => event.dataTransfer.types.includes(PICTURE_DRAG_TYPE) && event.preventDefault(),
    onDrop(event: DragEvent) {
      const picture = event.dataTransfer.getData(PICTURE_DRAG_TYPE);
      if (picture) placePicture(room, JSON.parse(picture), dropPoint(room, event));
    },
  };
}
