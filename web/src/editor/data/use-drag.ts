import { type PointerEvent, useEffect, useRef } from "react";

export interface Drag {
  move(event: PointerEvent): void;
  /** `isDone` is false if it was cancelled. */
  end?(isDone: boolean): void;
}

/** The handlers of an element on which a press starts a drag. Escape cancels it. */
export function useDrag(start: (event: PointerEvent) => Drag | undefined) {
  const drag = useRef<Drag>(undefined);
  function end(isDone: boolean) {
    const ended = drag.current;
    drag.current = undefined;
    ended?.end?.(isDone);
  }
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!drag.current || event.key !== "Escape") return;
      event.stopPropagation();
      end(false);
    }
    window.addEventListener("keydown", onKey, { capture: true });
    return () => {
      window.removeEventListener("keydown", onKey, { capture: true });
      end(false);
    };
  }, []);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      drag.current = start(event);
      if (drag.current) event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent) => drag.current?.move(event),
    onPointerUp: () => end(true),
    onPointerCancel: () => end(false),
  };
}
