import { useEffect, useRef } from "react";
import type { Size } from "../geometry";
import { boxOf, type RoomClient, shownRow, useEditor, useRoom } from "../room";
import styles from "./artwork.module.css";
import { leavesOn } from "./culling";
import { FontDownloads } from "./font-downloads";
import { Miniature } from "./miniature";
import { Renditions } from "./renditions";

/** Changes that follow each other, as in typing or dragging, are drawn together. */
const REDRAW_MS = 100;

/** Keeps a miniature of an artboard up to date in `host`. Returns the function that stops it. */
function keepDrawn(host: HTMLElement, room: RoomClient, artboardId: string, zoom: number): () => void {
  const miniature = new Miniature(room, artboardId);
  const renditions = Renditions.of(room);
  let ids = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let frame = 0;
  const draw = () => {
    timer = undefined;
    const artboard = shownRow(room.state, artboardId);
    if (!artboard) return;
    const [camera, layerIds] = [{ ...boxOf(artboard), zoom }, leavesOn(room.state.layers, artboardId)];
    ids = new Set([artboardId, ...layerIds]);
    miniature.show(layerIds, camera);
    miniature.refresh(camera);
    miniature.retryFonts();
    miniature.retryPictures(renditions);
    if (miniature.isStale && miniature.canBeDrawn) miniature.draw(fonts, renditions);
  };
  const schedule = () => {
    // The canvas has its frame first, and so asks first for a picture that both show.
    timer ??= setTimeout(() => {
      frame = requestAnimationFrame(draw);
    }, REDRAW_MS);
  };
  const fonts = new FontDownloads(schedule);
  const stops = [
    room.store.subscribe(
      ({ layers }, before) => layers.versionOf(artboardId) !== before.layers.versionOf(artboardId) && schedule(),
    ),
    room.fragments.subscribe((changedIds) => changedIds.some((id) => ids.has(id)) && schedule()),
    renditions.subscribe(schedule),
  ];
  host.append(miniature.element);
  draw();
  return () => {
    for (const stop of stops) stop();
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    fonts.dispose();
    miniature.element.remove();
  };
}

/** A small, live picture of an artboard, as large as fits `within`. It is drawn as the canvas draws one from afar. */
export function Thumbnail({ artboardId, within }: { artboardId: string; within: Size }) {
  const room = useRoom();
  const host = useRef<HTMLSpanElement>(null);
  const { w, h } = boxOf(useEditor((state) => state.layers.get(artboardId)) ?? { id: artboardId });
  const zoom = Math.min(within.w / w, within.h / h);
  useEffect(() => (host.current ? keepDrawn(host.current, room, artboardId, zoom) : undefined), [room, artboardId, zoom]);
  const size = { width: Math.round(w * zoom), height: Math.round(h * zoom) };
  return <span ref={host} aria-hidden data-thumbnail-of={artboardId} className={styles.thumbnail} style={size} />;
}
