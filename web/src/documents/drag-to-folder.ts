import { type DragEvent, useState } from "react";
import { act } from "../api/actions";
import { moveToFolder } from "../projects/folders";
import type { DocumentEntry } from "./documents";

const DRAGGED = "application/x-easel-document";

export function draggableDocument({ id, canEdit }: DocumentEntry) {
  return { draggable: canEdit, onDragStart: (event: DragEvent) => canEdit && event.dataTransfer.setData(DRAGGED, id) };
}

/** Props for an element on which a document's card can be dropped, to move it there. */
export function useFolderDrop(projectId: string, folderId: string | null) {
  const [isOver, setOver] = useState(false);
  return {
    "data-drop-target": isOver || undefined,
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes(DRAGGED)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      const ref = event.dataTransfer.getData(DRAGGED);
      setOver(false);
      if (!ref) return;
      event.preventDefault();
      act(() => moveToFolder(projectId, { kind: "session", ref }, folderId));
    },
  };
}
