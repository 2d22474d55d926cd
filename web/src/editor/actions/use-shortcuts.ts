import { useEffect } from "react";
import * as commands from "../commands";
import { commentOnSelection } from "../comments/anchors";
import { type Point, panBy } from "../geometry";
import type { RoomClient } from "../room";
import { ACTIONS, type ActionId, actionOf, isAvailable } from "./actions";
import { onClipboard } from "./clipboard";
import { focusNextRegion } from "./focus";
import { comboOf, hasMod, isTypingTarget } from "./keys";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAN_STEP = 60;
const CLIPBOARD_ACTIONS: readonly ActionId[] = ["copy", "cut", "paste"];

const ACTION_BY_COMBO = new Map(
  (Object.keys(ACTIONS) as ActionId[])
    .filter((id) => !CLIPBOARD_ACTIONS.includes(id))
    .flatMap((id) => (actionOf(id).keys ?? []).map((combo) => [combo, id] as const)),
);

/** Whether the focus is in a field, an open text, a menu or a dialog, which handle keys and the clipboard themselves. */
function belongsElsewhere(room: RoomClient): boolean {
  const focused = document.activeElement;
  return (
    room.state.modal !== null ||
    room.state.typing !== null ||
    isTypingTarget(focused) ||
    Boolean(focused?.closest("[role=dialog], [role=alertdialog], [role=menu], [role=listbox]:not([data-takes-shortcuts])"))
  );
}

function enter(room: RoomClient): void {
  const { tool, selection } = room.state;
  const [only = ""] = selection;
  if (commands.isDrawingTool(tool)) commands.placeDefault(room, tool);
  else if (tool === "comment") commentOnSelection(room);
  else if (selection.length === 0) commands.selectSibling(room, 1);
  else if (room.state.croppingId) commands.toggleCropping(room);
  else if (selection.length > 1) commands.selectChildren(room);
  else if (!commands.startTyping(room, only) && !(room.state.layers.children(only).length === 0 && commands.toggleCropping(room)))
    commands.selectChildren(room);
}

function arrow(room: RoomClient, direction: Point, event: KeyboardEvent): void {
  const { selection, canEditLayers, camera } = room.state;
  const by = (step: number) => ({
    x: direction.x * step * (event.shiftKey ? 10 : 1),
    y: direction.y * step * (event.shiftKey ? 10 : 1),
  });
  if (selection.length === 0 || !canEditLayers) room.setCamera(panBy(camera, by(PAN_STEP)));
  else if (hasMod(event)) commands.resizeBy(room, by(1));
  else commands.nudge(room, by(1));
}

/** What Escape does: it ends one thing at a time. */
function backOut(room: RoomClient): void {
  const { tool, selection, following, croppingId } = room.state;
  if (tool !== "select") room.setView({ tool: "select" });
  else if (croppingId) room.setView({ croppingId: null });
  else if (selection.length > 0) room.select([]);
  else if (following !== null) room.follow(null);
  else room.previewRevision(null);
}

/** The keys that other controls use for themselves, and so act on the canvas only while it has the focus. Returns whether it took the key. */
function canvasKey(room: RoomClient, event: KeyboardEvent): boolean {
  const direction = ARROWS[event.key];
  if (direction && !event.altKey) arrow(room, direction, event);
  else if (event.key === "Enter" && event.shiftKey) commands.selectParents(room);
  else if (event.key === "Enter") enter(room);
  // With nothing selected, Tab leaves the canvas as it would any control.
  else if (event.key === "Tab" && room.state.selection.length > 0) commands.selectSibling(room, event.shiftKey ? -1 : 1);
  else return false;
  return true;
}

function onKeyDown(room: RoomClient, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || isTypingTarget(event.target) || belongsElsewhere(room)) return;
  const id = ACTION_BY_COMBO.get(comboOf(event));
  const isOnCanvas = event.target === document.body || (event.target as Element).matches("[role=application]");
  if (id) {
    event.preventDefault();
    if (isAvailable(id, room.state)) actionOf(id).run(room);
  } else if (event.key === "Escape") backOut(room);
  else if (isOnCanvas && canvasKey(room, event)) event.preventDefault();
}

function onRegionKey(event: KeyboardEvent): void {
  if (event.key !== "F6" || !document.activeElement?.matches("body, [data-region] *")) return;
  event.preventDefault();
  focusNextRegion(event.shiftKey ? -1 : 1);
}

/** Find opens from a field too, where the browser's own would find only what is in view. */
function onFindKey(room: RoomClient, event: KeyboardEvent): void {
  if (ACTION_BY_COMBO.get(comboOf(event)) !== "find" || !document.activeElement?.matches("[data-region] *")) return;
  event.preventDefault();
  actionOf("find").run(room);
}

export function useShortcuts(room: RoomClient): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    window.addEventListener("keydown", (event) => onKeyDown(room, event), options);
    window.addEventListener("keydown", onRegionKey, { ...options, capture: true });
    window.addEventListener("keydown", (event) => onFindKey(room, event), { ...options, capture: true });
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => belongsElsewhere(room) || onClipboard(room, event), options);
    return () => listening.abort();
  }, [room]);
}
