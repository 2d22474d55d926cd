import { useEffect } from "react";
import * as commands from "../commands";
import { commentOnSelection } from "../comments/anchors";
import { type Point, panBy } from "../geometry";
import type { EditorSession } from "../session";
import { ACTIONS, type ActionId, actionOf, isAvailable } from "./actions";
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

/** Fields, menus and dialogs keep their keys and their clipboard. */
function belongsElsewhere(session: EditorSession): boolean {
  const focused = document.activeElement;
  return (
    session.state.modal !== null ||
    isTypingTarget(focused) ||
    Boolean(focused?.closest("[role=dialog], [role=alertdialog], [role=menu], [role=listbox]"))
  );
}

function enter(session: EditorSession): void {
  const { tool, selection } = session.state;
  const [only = ""] = selection;
  if (commands.isDrawingTool(tool)) commands.placeDefault(session, tool);
  else if (tool === "comment") commentOnSelection(session);
  else if (selection.length === 0) commands.selectSibling(session, 1);
  else if (selection.length > 1 || !commands.startTyping(session, only)) commands.selectChildren(session);
}

function arrow(session: EditorSession, direction: Point, event: KeyboardEvent): void {
  const { selection, canEditLayers, camera } = session.state;
  const by = (step: number) => ({
    x: direction.x * step * (event.shiftKey ? 10 : 1),
    y: direction.y * step * (event.shiftKey ? 10 : 1),
  });
  if (selection.length === 0 || !canEditLayers) session.setCamera(panBy(camera, by(PAN_STEP)));
  else if (hasMod(event)) commands.resizeBy(session, by(1));
  else commands.nudge(session, by(1));
}

/** Backs out of one thing at a time. */
function backOut(session: EditorSession): void {
  const { tool, selection, following } = session.state;
  if (tool !== "select") session.setView({ tool: "select" });
  else if (selection.length > 0) session.select([]);
  else if (following !== null) session.follow(null);
  else session.previewRevision(null);
}

/** The keys that other controls use for themselves, and so act on the canvas only while it has the focus. Returns whether it took the key. */
function canvasKey(session: EditorSession, event: KeyboardEvent): boolean {
  const direction = ARROWS[event.key];
  if (direction && !event.altKey) arrow(session, direction, event);
  else if (event.key === "Enter" && event.shiftKey) commands.selectParents(session);
  else if (event.key === "Enter") enter(session);
  // With nothing selected, Tab leaves the canvas as it would any control.
  else if (event.key === "Tab" && session.state.selection.length > 0) commands.selectSibling(session, event.shiftKey ? -1 : 1);
  else return false;
  return true;
}

function onKeyDown(session: EditorSession, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || isTypingTarget(event.target) || belongsElsewhere(session)) return;
  const id = ACTION_BY_COMBO.get(comboOf(event));
  const isOnCanvas = event.target === document.body || (event.target as Element).matches("[role=application]");
  if (id) {
    event.preventDefault();
    if (isAvailable(id, session.state)) actionOf(id).run(session);
  } else if (event.key === "Escape") backOut(session);
  else if (isOnCanvas && canvasKey(session, event)) event.preventDefault();
}

function onRegionKey(event: KeyboardEvent): void {
  if (event.key !== "F6" || !document.activeElement?.matches("body, [data-region] *")) return;
  event.preventDefault();
  focusNextRegion(event.shiftKey ? -1 : 1);
}

function onClipboard(session: EditorSession, event: ClipboardEvent): void {
  const { clipboardData: data, type } = event;
  if (!data || belongsElsewhere(session)) return;
  if (type === "paste") {
    event.preventDefault();
    if (session.state.canEditLayers) commands.paste(session, data.getData("text/plain"), [...data.files]);
    return;
  }
  const text = commands.clippingText(session);
  if (text === undefined) return;
  event.preventDefault();
  data.setData("text/plain", text);
  if (type === "cut" && session.state.canEditLayers) commands.remove(session, "Cut");
}

export function useShortcuts(session: EditorSession): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    window.addEventListener("keydown", (event) => onKeyDown(session, event), options);
    window.addEventListener("keydown", onRegionKey, { ...options, capture: true });
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => onClipboard(session, event), options);
    return () => listening.abort();
  }, [session]);
}
