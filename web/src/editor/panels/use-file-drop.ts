import { useQuery } from "@tanstack/react-query";
import { documentQuery } from "../../documents/documents";
import { useDropTarget } from "../../drop/drop-target";
import { CANVAS_ID } from "../canvas/canvas";
import { placeFiles } from "../commands";
import { holdsPoint, minus, type Point, toCanvas } from "../geometry";
import type { EditorSession } from "../session";

/** The canvas point under a drag, unless it is over a panel. */
export function dropPoint({ state }: EditorSession, event: { clientX: number; clientY: number }): Point | undefined {
  const area = document.getElementById(CANVAS_ID)?.getBoundingClientRect();
  const screen = area && minus({ x: event.clientX, y: event.clientY }, area);
  return screen && holdsPoint({ x: 0, y: 0, ...state.viewport }, screen) ? toCanvas(state.camera, screen) : undefined;
}

/** Pictures that are dropped anywhere on the page are placed. A document file is imported beside this one. */
export function useFileDrop(session: EditorSession) {
  const entry = useQuery(documentQuery(session.id)).data;
  useDropTarget({
    place: entry?.canEdit ? { projectId: entry.projectId, folderId: entry.folderId ?? undefined } : undefined,
    onFiles: (files, event) => placeFiles(session, files, dropPoint(session, event)),
  });
}
