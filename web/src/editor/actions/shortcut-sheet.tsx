import { Dialog } from "../../ui";
import { type ActionId, actionOf } from "./actions";
import { keyCaps } from "./keys";
import { ALIGN_ACTIONS } from "./menus";
import styles from "./shortcut-sheet.module.css";

/** An action, or a gesture with its keys. */
type Entry = ActionId | readonly [label: string, keys: string];

const SECTIONS: Record<string, readonly Entry[]> = {
  Tools: [
    "select",
    "hand",
    "comment",
    "artboard",
    "text",
    "rectangle",
    "ellipse",
    "line",
    "arrow",
    "picture",
    "table",
    "nextArtboard",
    "masters",
    ["Draw without the mouse", "Enter"],
  ],
  View: [
    ["Pan", "Space+Drag"],
    ["Zoom at the pointer", "Mod+Scroll"],
    "zoomIn",
    "zoomOut",
    "zoomActual",
    "zoomFit",
    "zoomSelection",
    "panels",
    "pins",
    "present",
    "export",
  ],
  Select: [
    "selectAll",
    ["Go in, or type", "Enter"],
    ["Go out", "Shift+Enter"],
    ["Next layer", "Tab"],
    ["Add or remove", "Shift+Click"],
    ["Pick inside a group", "Mod+Click"],
    ["Let go", "Escape"],
    ["Next panel", "F6"],
  ],
  Edit: ["undo", "redo", "copy", "cut", "paste", "duplicate", "remove", "rename", "find"],
  Text: [
    "bold",
    "italic",
    "underline",
    "strike",
    "raised",
    "lowered",
    "bullets",
    "numbers",
    ["Indent an item", "Tab"],
    ["Link", "Mod+K"],
    ["New line in a paragraph", "Shift+Enter"],
    ["Paste without styles", "Mod+Shift+V"],
  ],
  Cells: [
    ["Edit a cell, or go down", "Enter"],
    ["Next cell", "Tab"],
    ["Select more", "Shift+Arrows"],
    ["Move rows or columns", "Alt+Shift+Arrows"],
  ],
  Move: [
    ["Nudge", "Arrows"],
    ["Nudge by 10", "Shift+Arrows"],
    ["Resize", "Mod+Arrows"],
    ["Keep straight, or in proportion", "Shift+Drag"],
    ["Copy, or resize from the centre", "Alt+Drag"],
    ["Without snapping", "Mod+Drag"],
  ],
  Arrange: ["group", "ungroup", "front", "forward", "backward", "back", "flipHorizontal", "flipVertical", "lock", "hide"],
  Layout: ["addLayout", "removeLayout", ["Reorder an item", "Arrows"], ["Keep out of layouts, or unattached", "Mod+Drag"]],
  Align: ALIGN_ACTIONS,
};

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" size="large" onClose={onClose}>
      <div className={styles.sheet}>
        {Object.entries(SECTIONS).map(([title, entries]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {entries.map((entry) => {
                const [label, keys = ""] = typeof entry === "string" ? [actionOf(entry).label, actionOf(entry).keys?.[0]] : entry;
                return (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {keyCaps(keys).map((cap) => (
                        <kbd key={cap}>{cap}</kbd>
                      ))}
                    </dd>
                  </div>
                );
              })}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
