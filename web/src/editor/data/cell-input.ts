/** The editable element over the active cell. It always has the focus, so that the first key of an input method lands too. */

import type { EditorState } from "prosemirror-state";
import { EditorView, type MarkViewConstructor } from "prosemirror-view";
import { runCss } from "../canvas/typing/browser-type";
import { copiedWords } from "../commands";
import { deleteBy, insertText, paragraphStyleOf, RUN_PROPERTIES, runStyleOf, selectedWords } from "../text/editing";
import { copyCells, pasteCells } from "./clipboard";
import { onKey } from "./keys";
import type { OpenGrid } from "./open-grid";
import { placeName } from "./ranges";

function copy(open: OpenGrid, event: ClipboardEvent): boolean {
  const { state } = open.view;
  event.preventDefault();
  if (!open.isTyping) copyCells(open, event);
  else if (!state.selection.empty) {
    for (const [format, content] of Object.entries(copiedWords(selectedWords(state))))
      event.clipboardData?.setData(format, content);
    if (event.type === "cut") open.run(deleteBy("letter", 1));
  }
  return true;
}

/** The browser would change nothing if the first letter were the one that the cell already holds. */
function onBeforeInput(open: OpenGrid, event: InputEvent): boolean {
  if (event.inputType.startsWith("format")) event.preventDefault();
  if (open.isTyping || event.isComposing || open.view.composing) return false;
  event.preventDefault();
  if (event.inputType === "insertText" && event.data) open.run(insertText(event.data));
  return true;
}

export function createCellInput(open: OpenGrid, state: EditorState): EditorView {
  const runView: MarkViewConstructor = (mark) => {
    const dom = document.createElement("span");
    // The colour and the size are for the table's own fill and zoom.
    const { color: _, size: __, ...style } = runStyleOf([mark]);
    Object.assign(dom.style, runCss(open.room.state.brief, style));
    return { dom };
  };
  return new EditorView(null, {
    state,
    attributes: () => ({ role: "textbox", "aria-label": `Cell ${placeName(open.state.active)}`, spellcheck: "false" }),
    nodeViews: {
      paragraph(node) {
        const dom = Object.assign(document.createElement("p"), { dir: "auto" });
        dom.style.textAlign = paragraphStyleOf(node).align ?? "";
        return { dom, contentDOM: dom };
      },
    },
    markViews: Object.fromEntries(RUN_PROPERTIES.map((name) => [name, runView])),
    dispatchTransaction: (tr) => open.dispatch(tr),
    handleScrollToSelection: () => true,
    handleKeyDown(_, event) {
      const isTaken = !event.isComposing && onKey(open, event);
      if (isTaken) event.stopPropagation();
      return isTaken;
    },
    handleDOMEvents: {
      keypress: () => !open.isTyping,
      beforeinput: (_, event) => onBeforeInput(open, event),
      // The canvas would keep the browser from placing its caret.
      mousedown: (_, event) => event.stopPropagation(),
      copy: (_, event) => copy(open, event),
      cut: (_, event) => copy(open, event),
      paste(_, event) {
        event.preventDefault();
        if (event.clipboardData) pasteCells(open, event.clipboardData);
        return true;
      },
      drop: (_, event) => event.preventDefault(),
    },
  });
}
