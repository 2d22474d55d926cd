import { useEffect } from "react";
import { flushSync } from "react-dom";
import { isTypingTarget } from "../../actions/keys";
import type { OpenText } from "./open-text";

/** On the panel whose controls act on the open text. */
export const KEEPS_TYPING = { "data-keeps-typing": "" };

const PANEL = "[data-keeps-typing]";
const POPOVER = "[role=dialog], [role=listbox], [role=menu]";

const isIn = (target: EventTarget | null, selector: string) => target instanceof Element && target.closest(selector) !== null;

/** Ends the typing when the focus goes anywhere but to the panel or a popover. When one of those is done with it, takes it back. */
export function useFocus(open: Pick<OpenText, "view" | "save" | "close">): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const { view } = open;

    function takeBack() {
      const focused = document.activeElement;
      if (!view.isDestroyed && !isTypingTarget(focused) && !isIn(focused, POPOVER)) view.focus();
    }

    function onFocus({ target, relatedTarget }: FocusEvent) {
      // Unlike the element's own `focus`, the view's brings the selection back.
      if (target === view.dom) return view.focus();
      if (isIn(target, POPOVER)) return;
      const holdsPanel = target instanceof Element && target.querySelector(`:scope > ${PANEL}`) !== null;
      if (!isIn(target, PANEL) && !holdsPanel) return open.close();
      open.save();
      // A popover that closes gives the focus to its button.
      if (relatedTarget === null || isIn(relatedTarget, POPOVER)) setTimeout(takeBack);
    }

    document.addEventListener("focusin", onFocus, options);
    document.addEventListener("pointerdown", ({ target }) => isIn(target, PANEL) && open.save(), options);
    document.addEventListener("click", () => setTimeout(takeBack), options);
    // With the focus on nothing, a key would be a shortcut, and Backspace would delete the layer.
    window.addEventListener(
      "keydown",
      ({ target, key }) => (target === document.body || key === "Escape") && takeBack(),
      options,
    );
    window.addEventListener("beforeunload", () => flushSync(() => open.close()), options);
    return () => listening.abort();
  }, [open]);
}
