import { fitting, zoomAt } from "../geometry";
import type { EditorSession } from "../session";

export function zoomTo(session: EditorSession, zoom: number): void {
  const { camera, viewport } = session.state;
  session.setCamera(zoomAt(camera, { x: viewport.w / 2, y: viewport.h / 2 }, zoom));
}

/** Goes to the next power of two, so that stepping always passes through 100%. */
export function zoomStep(session: EditorSession, step: 1 | -1): void {
  const level = Math.log2(session.state.camera.zoom);
  zoomTo(session, 2 ** (step > 0 ? Math.floor(level + 0.2) + 1 : Math.ceil(level - 0.2) - 1));
}

export function zoomToSelection(session: EditorSession): void {
  const { layers, selection, viewport } = session.state;
  const bounds = layers.boundsOfAll(selection);
  if (bounds) session.setCamera(fitting(bounds, viewport, 8));
}
