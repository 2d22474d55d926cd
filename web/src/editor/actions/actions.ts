/** Everything that can be asked for by name. Shortcuts, menus, buttons and the shortcut sheet all read this table. */

import * as commands from "../commands";
import { type EditorSession, type EditorState, isGroup, isLive, type Tool } from "../session";
import { comboLabel } from "./keys";

export interface Action {
  label: string;
  /** The first is the one that is shown. */
  keys?: readonly string[];
  isAvailable?(state: EditorState): boolean;
  run(session: EditorSession): unknown;
}

const canEdit = (state: EditorState) => state.canEditLayers;
const hasSelection = (state: EditorState) => state.selection.length > 0;
const canChange = (state: EditorState) => canEdit(state) && hasSelection(state);
const canAlign = (state: EditorState) =>
  canChange(state) && (state.selection.length > 1 || state.layers.parentOf(state.selection[0] ?? "") !== null);
const canDistribute = (state: EditorState) => canEdit(state) && state.selection.length > 2;

const tool = (id: Tool, label: string, ...keys: string[]): Action => ({
  label,
  keys,
  isAvailable: commands.isDrawingTool(id) ? canEdit : undefined,
  run: (session) => session.setView({ tool: id, hoveredId: null }),
});
const change = (label: string, keys: string[], run: Action["run"], isAvailable = canChange): Action => ({
  label,
  keys,
  run,
  isAvailable,
});
const open = (modal: EditorState["modal"]) => (session: EditorSession) => session.setView({ modal });

/** For menus. The keys reach the clipboard through the browser's own events, which need no permission. */
async function withClipboard(session: EditorSession, keys: string, use: (clipboard: Clipboard) => Promise<void>): Promise<void> {
  try {
    await use(navigator.clipboard);
  } catch {
    session.notify(`The browser keeps menus from the clipboard here. Press ${comboLabel(keys)} instead.`);
  }
}

async function cut(session: EditorSession, clipboard: Clipboard): Promise<void> {
  await clipboard.writeText(commands.clippingText(session) ?? "");
  commands.remove(session, "Cut");
}

export const ACTIONS = {
  select: tool("select", "Select", "V"),
  hand: tool("hand", "Hand", "H"),
  comment: tool("comment", "Comment", "C"),
  artboard: tool("artboard", "Artboard", "F", "A"),
  text: tool("text", "Text", "T"),
  rectangle: tool("rectangle", "Rectangle", "R"),
  ellipse: tool("ellipse", "Ellipse", "O"),
  line: tool("line", "Line", "L"),
  arrow: tool("arrow", "Arrow", "Shift+L"),
  picture: change("Picture", ["P", "Mod+Shift+K"], commands.pickPictures, canEdit),
  nextArtboard: change("New artboard", ["N"], (session) => commands.addArtboard(session), canEdit),

  undo: change(
    "Undo",
    ["Mod+Z"],
    (session) => session.undo(),
    (state) => state.canEdit && (state.undo.undo !== null || state.pendingCount > 0),
  ),
  redo: change(
    "Redo",
    ["Mod+Shift+Z", "Mod+Y"],
    (session) => session.redo(),
    (state) => state.canEdit && (state.undo.redo !== null || state.pendingCount > 0),
  ),
  copy: change(
    "Copy",
    ["Mod+C"],
    (session) => withClipboard(session, "Mod+C", (clipboard) => clipboard.writeText(commands.clippingText(session) ?? "")),
    hasSelection,
  ),
  cut: change("Cut", ["Mod+X"], (session) => withClipboard(session, "Mod+X", (clipboard) => cut(session, clipboard))),
  paste: change(
    "Paste",
    ["Mod+V"],
    (session) => withClipboard(session, "Mod+V", async (clipboard) => commands.paste(session, await clipboard.readText())),
    canEdit,
  ),
  duplicate: change("Duplicate", ["Mod+D"], commands.duplicate),
  remove: change("Delete", ["Delete", "Backspace"], (session) => commands.remove(session)),
  rename: change("Rename", ["F2"], (session) =>
    session.setView({ renamingId: session.state.selection[0], arePanelsHidden: false }),
  ),
  selectAll: { label: "Select all", keys: ["Mod+A"], run: commands.selectAll },

  group: change("Group", ["Mod+G"], commands.group, (state) => canEdit(state) && commands.groupable(state).length > 0),
  ungroup: change(
    "Ungroup",
    ["Mod+Shift+G"],
    commands.ungroup,
    (state) => canEdit(state) && state.layers.rows(state.selection).some(isGroup),
  ),
  front: change("Bring to front", ["]", "Mod+Shift+]"], (session) => commands.reorder(session, "front")),
  forward: change("Bring forward", ["Mod+]"], (session) => commands.reorder(session, "forward")),
  backward: change("Send backward", ["Mod+["], (session) => commands.reorder(session, "backward")),
  back: change("Send to back", ["[", "Mod+Shift+["], (session) => commands.reorder(session, "back")),
  flipHorizontal: change("Flip horizontally", ["Shift+H"], (session) => commands.flip(session, "horizontal")),
  flipVertical: change("Flip vertically", ["Shift+V"], (session) => commands.flip(session, "vertical")),
  lock: change("Lock or unlock", ["Mod+Shift+L"], (session) => commands.toggleLocked(session)),
  hide: change("Hide or show", ["Mod+Shift+H"], (session) => commands.toggleHidden(session)),

  alignLeft: change("Align left", ["Alt+A"], (session) => commands.align(session, "left"), canAlign),
  alignCenter: change("Align centres", ["Alt+H"], (session) => commands.align(session, "center"), canAlign),
  alignRight: change("Align right", ["Alt+D"], (session) => commands.align(session, "right"), canAlign),
  alignTop: change("Align top", ["Alt+W"], (session) => commands.align(session, "top"), canAlign),
  alignMiddle: change("Align middles", ["Alt+V"], (session) => commands.align(session, "middle"), canAlign),
  alignBottom: change("Align bottom", ["Alt+S"], (session) => commands.align(session, "bottom"), canAlign),
  spreadAcross: change(
    "Distribute horizontally",
    ["Alt+Shift+H"],
    (session) => commands.distribute(session, "horizontal"),
    canDistribute,
  ),
  spreadDown: change(
    "Distribute vertically",
    ["Alt+Shift+V"],
    (session) => commands.distribute(session, "vertical"),
    canDistribute,
  ),

  zoomIn: { label: "Zoom in", keys: ["+", "=", "Mod++", "Mod+="], run: (session) => commands.zoomStep(session, 1) },
  zoomOut: { label: "Zoom out", keys: ["-", "Mod+-"], run: (session) => commands.zoomStep(session, -1) },
  zoomActual: { label: "Zoom to 100%", keys: ["Shift+0", "Mod+0"], run: (session) => commands.zoomTo(session, 1) },
  zoomFit: { label: "Zoom to fit", keys: ["Shift+1"], run: (session) => session.zoomToFit() },
  zoomSelection: { label: "Zoom to selection", keys: ["Shift+2"], run: commands.zoomToSelection, isAvailable: hasSelection },
  panels: {
    label: "Hide or show panels",
    keys: ["Mod+\\"],
    run: (session) => session.setView({ arePanelsHidden: !session.state.arePanelsHidden }),
  },
  pins: {
    label: "Hide or show comments",
    keys: ["Shift+C"],
    run: (session) => session.setView({ arePinsHidden: !session.state.arePinsHidden }),
  },
  present: {
    label: "Present",
    keys: ["Mod+Alt+Enter"],
    run: open("present"),
    isAvailable: ({ layers, pageId }) => layers.artboards(pageId).some((row) => !row.hidden),
  },
  export: { label: "Export", keys: ["Mod+Shift+E"], run: open("export"), isAvailable: isLive },
  shortcuts: { label: "Keyboard shortcuts", keys: ["?"], run: open("shortcuts") },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof ACTIONS;

export const actionOf = (id: ActionId): Action => ACTIONS[id];
export const isAvailable = (id: ActionId, state: EditorState): boolean => actionOf(id).isAvailable?.(state) ?? true;

export function shortcutOf(id: ActionId): string | undefined {
  const [combo] = actionOf(id).keys ?? [];
  return combo && comboLabel(combo);
}
