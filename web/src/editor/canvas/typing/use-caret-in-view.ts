import { type RefObject, useEffect } from "react";
import { CANVAS_ID } from "../../actions/focus";
import { panBy } from "../../geometry";
import type { RoomClient } from "../../room";
import type { OpenText } from "./open-text";

/** How near the caret may come to the edge of the view before the view follows it. */
const MARGIN = 24;

const beyond = (low: number, high: number) => Math.min(0, low - MARGIN) + Math.max(0, high + MARGIN);

export function panToShow(room: RoomClient, element: Element): void {
  const [shown, canvas] = [element, document.getElementById(CANVAS_ID)].map((each) => each?.getBoundingClientRect());
  if (!shown || !canvas) return;
  const x = beyond(shown.left - canvas.left, shown.right - canvas.right);
  const y = beyond(shown.top - canvas.top, shown.bottom - canvas.bottom);
  if (x !== 0 || y !== 0) room.setCamera(panBy(room.state.camera, { x, y }));
}

/** The view follows a caret that the keys move. `press` holds something while the pointer moves it. */
export function useCaretInView({ room, store }: OpenText, caret: RefObject<Element | null>, press: RefObject<unknown>): void {
  const { state, guess } = store.getState();
  const lineCount = guess?.lines.length;
  useEffect(() => {
    if (caret.current && !press.current && state.selection.empty) panToShow(room, caret.current);
  }, [state, lineCount]);
}
