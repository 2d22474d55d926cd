import { useEffect, useState } from "react";
import { CANVAS_ID } from "../canvas/canvas";
import { placeFiles } from "../commands";
import { holdsPoint, minus, type Point, toCanvas } from "../geometry";
import type { EditorSession } from "../session";

const isDocumentFile = (file: File) => file.type === "application/json" || /\.json$/i.test(file.name);

/** The canvas point under a drag, unless it is over a panel. */
export function dropPoint({ state }: EditorSession, event: { clientX: number; clientY: number }): Point | undefined {
  const area = document.getElementById(CANVAS_ID)?.getBoundingClientRect();
  const screen = area && minus({ x: event.clientX, y: event.clientY }, area);
  return screen && holdsPoint({ x: 0, y: 0, ...state.viewport }, screen) ? toCanvas(state.camera, screen) : undefined;
}

/** Takes files dropped anywhere on the page: pictures are placed, and a document file opens. Returns whether some are hovering. */
export function useFileDrop(session: EditorSession): boolean {
  const [isDropping, setDropping] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent, files: File[]) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event, [...event.dataTransfer.files]);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    onFiles("dragover", () => setDropping(true));
    onFiles("dragleave", (event) => setDropping(event.relatedTarget !== null));
    onFiles("drop", (event, files) => {
      setDropping(false);
      placeFiles(
        session,
        files.filter((file) => !isDocumentFile(file)),
        dropPoint(session, event),
      );
    });
    return () => listening.abort();
  }, [session]);
  return isDropping;
}
