/** Everything that can be asked for by name. Shortcuts, menus, buttons and the shortcut sheet all read this table. */

import * as commands from "../commands";
import { openFind } from "../find/find-state";
import { type EditorState, hasLayout, isLive, isMastersPage, type RoomClient, storedPageOf, type Tool } from "../room";
import type { Emphasis, ListKind } from "../text/editing";
import { copyFromMenu, pasteFromMenu } from "./clipboard";
import { comboLabel } from "./keys";
import { EMPHASIS_KEYS, LIST_KEYS } from "./text-keys";

export interface Action {
  label: string;
  /** The first is the one that is shown. */
  keys?: readonly string[];
  isAvailable?(state: EditorState): boolean;
  run(room: RoomClient): unknown;
}

const canEdit = (state: EditorState) => state.canEditLayers;
const hasSelection = (state: EditorState) => state.selection.length > 0;
const canChange = (state: EditorState) => canEdit(state) && hasSelection(state);
const canAlign = (state: EditorState) =>
  canChange(state) && (state.selection.length > 1 || state.layers.parentOf(state.selection[0] ?? "") !== null);
const canDistribute = (state: EditorState) => canEdit(state) && state.selection.length > 2;
const hasSelected = (kind: "table" | "chart") => (state: EditorState) =>
  canEdit(state) && commands.selectedOfKind(state, kind).length > 0;

const tool = (id: Tool, label: string, ...keys: string[]): Action => ({
  label,
  keys,
  isAvailable: commands.isDrawingTool(id) ? canEdit : undefined,
  run: (room) => room.setView({ tool: id, hoveredId: null }),
});
const change = (label: string, keys: string[], run: Action["run"], isAvailable = canChange): Action => ({
  label,
  keys,
  run,
  isAvailable,
});
const open = (modal: EditorState["modal"]) => (room: RoomClient) => room.setView({ modal });

const emphasis = (name: Emphasis) =>
  change(EMPHASIS_KEYS[name].label, [EMPHASIS_KEYS[name].keys], (room) => commands.toggleLayersEmphasis(room, name));
const list = (kind: ListKind) =>
  change(LIST_KEYS[kind].label, [LIST_KEYS[kind].keys], (room) => commands.toggleLayersList(room, kind));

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
  importSlides: change("Import slides from PowerPoint…", [], commands.pickPresentations, canEdit),
  table: change("Table", ["Shift+T"], commands.addEmptyTable, canEdit),
  nextArtboard: change("New artboard", ["N"], (room) => commands.addArtboard(room), canEdit),
  tidySlides: change(
    "Tidy up the slides",
    [],
    commands.tidySlides,
    (state) => canEdit(state) && state.layers.artboards(state.pageId).length > 1,
  ),
  masters: {
    label: "Go to the masters, or back",
    keys: ["Shift+M"],
    run: commands.toggleMasters,
    isAvailable: (state) => state.toolId === "design",
  },
  makeMaster: change(
    "Make a master from this slide",
    [],
    commands.makeMaster,
    (state) => canEdit(state) && !isMastersPage(state.pageId) && commands.slidesInUse(state).length === 1,
  ),
  resetToMaster: change(
    "Reset to master",
    [],
    commands.resetToMaster,
    (state) => canEdit(state) && commands.canResetToMaster(state),
  ),

  undo: change(
    "Undo",
    ["Mod+Z"],
    (room) => room.undo(),
    (state) => state.canEdit && (state.undo.undo !== null || state.pendingCount > 0 || state.status === "offline"),
  ),
  redo: change(
    "Redo",
    ["Mod+Shift+Z", "Mod+Y"],
    (room) => room.redo(),
    (state) => state.canEdit && (state.undo.redo !== null || state.pendingCount > 0),
  ),
  copy: change("Copy", ["Mod+C"], (room) => copyFromMenu(room, "copy"), hasSelection),
  cut: change("Cut", ["Mod+X"], (room) => copyFromMenu(room, "cut")),
  paste: change("Paste", ["Mod+V"], pasteFromMenu, canEdit),
  duplicate: change("Duplicate", ["Mod+D"], commands.duplicate),
  remove: change("Delete", ["Delete", "Backspace"], (room) => commands.remove(room)),
  rename: change("Rename", ["F2"], (room) => room.setView({ renamingId: room.state.selection[0], arePanelsHidden: false })),
  find: { label: "Find and replace", keys: ["Mod+F"], run: openFind },
  selectAll: { label: "Select all", keys: ["Mod+A"], run: commands.selectAll },

  bold: emphasis("bold"),
  italic: emphasis("italic"),
  underline: emphasis("underline"),
  strike: emphasis("strike"),
  raised: emphasis("raised"),
  lowered: emphasis("lowered"),
  bullets: list("bullets"),
  numbers: list("numbers"),

  group: change("Group", ["Mod+G"], commands.group, (state) => canEdit(state) && commands.groupable(state).length > 0),
  ungroup: change(
    "Ungroup",
    ["Mod+Shift+G"],
    commands.ungroup,
    (state) => canEdit(state) && commands.ungroupable(state).length > 0,
  ),
  addLayout: change("Add layout", ["Shift+A"], commands.addLayout, (state) => canEdit(state) && commands.canAddLayout(state)),
  removeLayout: change(
    "Remove layout",
    ["Alt+Shift+A"],
    commands.removeLayout,
    (state) => canEdit(state) && state.layers.rows(state.selection).some(hasLayout),
  ),
  front: change("Bring to front", ["]", "Mod+Shift+]"], (room) => commands.reorder(room, "front")),
  forward: change("Bring forward", ["Mod+]"], (room) => commands.reorder(room, "forward")),
  backward: change("Send backward", ["Mod+["], (room) => commands.reorder(room, "backward")),
  back: change("Send to back", ["[", "Mod+Shift+["], (room) => commands.reorder(room, "back")),
  flipHorizontal: change("Flip horizontally", ["Shift+H"], (room) => commands.flip(room, "horizontal")),
  flipVertical: change("Flip vertically", ["Shift+V"], (room) => commands.flip(room, "vertical")),
  crop: change("Crop picture", [], commands.toggleCropping, commands.canCrop),
  toLayers: change("Convert to layers", [], commands.convertToLayers, (state) => commands.convertible(state) !== undefined),
  lock: change("Lock or unlock", ["Mod+Shift+L"], (room) => commands.toggleLocked(room)),
  hide: change("Hide or show", ["Mod+Shift+H"], (room) => commands.toggleHidden(room)),

  toChart: change("Turn into a chart", [], (room) => commands.turnInto(room, "chart"), hasSelected("table")),
  toTable: change("Turn into a table", [], (room) => commands.turnInto(room, "table"), hasSelected("chart")),

  alignLeft: change("Align left", ["Alt+A"], (room) => commands.align(room, "left"), canAlign),
  alignCenter: change("Align centres", ["Alt+H"], (room) => commands.align(room, "center"), canAlign),
  alignRight: change("Align right", ["Alt+D"], (room) => commands.align(room, "right"), canAlign),
  alignTop: change("Align top", ["Alt+W"], (room) => commands.align(room, "top"), canAlign),
  alignMiddle: change("Align middles", ["Alt+V"], (room) => commands.align(room, "middle"), canAlign),
  alignBottom: change("Align bottom", ["Alt+S"], (room) => commands.align(room, "bottom"), canAlign),
  spreadAcross: change(
    "Distribute horizontally",
    ["Alt+Shift+H"],
    (room) => commands.distribute(room, "horizontal"),
    canDistribute,
  ),
  spreadDown: change("Distribute vertically", ["Alt+Shift+V"], (room) => commands.distribute(room, "vertical"), canDistribute),

  zoomIn: { label: "Zoom in", keys: ["+", "=", "Mod++", "Mod+="], run: (room) => commands.zoomStep(room, 1) },
  zoomOut: { label: "Zoom out", keys: ["-", "Mod+-"], run: (room) => commands.zoomStep(room, -1) },
  zoomActual: { label: "Zoom to 100%", keys: ["Shift+0", "Mod+0"], run: (room) => commands.zoomTo(room, 1) },
  zoomFit: { label: "Zoom to fit", keys: ["Shift+1"], run: (room) => room.zoomToFit() },
  zoomSelection: { label: "Zoom to selection", keys: ["Shift+2"], run: commands.zoomToSelection, isAvailable: hasSelection },
  panels: {
    label: "Hide or show panels",
    keys: ["Mod+\\"],
    run: (room) => room.setView({ arePanelsHidden: !room.state.arePanelsHidden }),
  },
  pins: {
    label: "Hide or show comments",
    keys: ["Shift+C"],
    run: (room) => room.setView({ arePinsHidden: !room.state.arePinsHidden }),
  },
  present: {
    label: "Present",
    keys: ["Mod+Alt+Enter"],
    run: open("present"),
    isAvailable: ({ layers, pageId }) => layers.artboards(storedPageOf(pageId)).some((row) => !row.hidden),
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
