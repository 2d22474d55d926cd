import { type CSSProperties, useEffect, useReducer } from "react";
import { cx } from "../../../ui";
import { type Box, boundsOf, type Camera, cornersOf, lineEnds, type Rect, rectToScreen, toScreen } from "../../geometry";
import { isConnector, type RoomClient, shownRow, useEditor, useRoom } from "../../room";
import { shownBox, shownFrame } from "../hit-test";
import styles from "./overlay.module.css";
import { useCamera } from "./sliding";

/** Layers beyond this many get no outline; the frame around them all still shows. */
const MAX_OUTLINES = 300;

/** Renders again whenever a layer could have moved on screen. */
export function useShownGeometry(): { room: RoomClient; camera: Camera } {
  const room = useRoom();
  const [, renderAgain] = useReducer((count: number) => count + 1, 0);
  useEditor((state) => state.layers);
  useEditor((state) => state.draftRows);
  useEditor((state) => state.pageId);
  useEffect(() => room.fragments.subscribe(renderAgain), [room]);
  return { room, camera: useCamera() };
}

export function onThisPage({ state }: RoomClient, ids: readonly string[]): string[] {
  return ids.filter((id) => state.draftRows.has(id) || (state.layers.has(id) && state.layers.pageOf(id) === state.pageId));
}

/** The upright rectangle around those of the layers that are on this page, in screen pixels. */
export function screenBounds(room: RoomClient, ids: readonly string[]): Rect | undefined {
  const frame = shownFrame(room, onThisPage(room, ids));
  return frame && rectToScreen(room.state.camera, boundsOf(frame));
}

export function boxPath(box: Box): string {
  const place = (length: number) => (box.rot === 0 ? Math.round(length - 0.5) + 0.5 : length);
  return `M${cornersOf(box)
    .map(({ x, y }) => `${place(x)} ${place(y)}`)
    .join("L")}Z`;
}

export function Outlines({ ids, className, style }: { ids: readonly string[]; className?: string; style?: CSSProperties }) {
  const { room, camera } = useShownGeometry();
  const outline = (id: string) => {
    const row = shownRow(room.state, id);
    if (isConnector(row)) return "";
    const ends = row && lineEnds(row);
    if (ends)
      return `M${ends
        .map((end) => toScreen(camera, end))
        .map(({ x, y }) => `${x} ${y}`)
        .join("L")}`;
    const box = shownBox(room, id);
    return box ? boxPath(rectToScreen(camera, box)) : "";
  };
  if (ids.length === 0) return null;
  const shown = onThisPage(room, ids.slice(0, MAX_OUTLINES));
  const route = (id: string) => {
    const fragment = isConnector(shownRow(room.state, id)) ? room.fragments.get(id) : undefined;
    if (!fragment?.fixed) return null;
    const { x, y } = toScreen(camera, fragment.fixed);
    const place = `translate(${x} ${y}) scale(${camera.zoom})`;
    return <path key={id} className={cx(styles.outline, styles.route, className)} transform={place} d={fragment.route} />;
  };
  return (
    <svg aria-hidden className={styles.drawing} style={style}>
      <path className={cx(styles.outline, className)} d={shown.map(outline).join("")} />
      {shown.map(route)}
    </svg>
  );
}
