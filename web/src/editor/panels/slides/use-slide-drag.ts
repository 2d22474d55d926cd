import { type PointerEvent, type RefObject, useEffect, useRef, useState } from "react";
import { clamp } from "../../geometry";

const DRAG_DISTANCE = 4;
/** Within this many pixels of an end, the list scrolls. */
const EDGE = 40;

interface Options {
  /** The index of the slide before which a drop would land. */
  gapAt(clientX: number): number;
  onDrop(gap: number): void;
  onClick(event: PointerEvent): void;
}

/** Tells a click in the slide list from a drag, and follows the drag. `gap` is set while one is under way. */
export function useSlideDrag(list: RefObject<HTMLElement | null>, { gapAt, onDrop, onClick }: Options) {
  const pressed = useRef<{ startX: number; x: number; canDrag: boolean }>(null);
  const [gap, setGap] = useState<number>();
  const isDragging = gap !== undefined;

  // It goes on scrolling while the pointer rests at an end.
  useEffect(() => {
    if (!isDragging) return;
    let frame = requestAnimationFrame(function scroll() {
      const [element, x] = [list.current, pressed.current?.x];
      if (!element || x === undefined) return;
      const { left, right } = element.getBoundingClientRect();
      element.scrollLeft += (x - clamp(x, left + EDGE, right - EDGE)) / 2;
      setGap(gapAt(x));
      frame = requestAnimationFrame(scroll);
    });
    return () => cancelAnimationFrame(frame);
  });

  function cancel() {
    pressed.current = null;
    setGap(undefined);
  }

  return {
    gap,
    cancel,
    press({ clientX }: PointerEvent, canDrag: boolean) {
      pressed.current = { startX: clientX, x: clientX, canDrag };
    },
    handlers: {
      onPointerMove({ buttons, clientX, currentTarget, pointerId }: PointerEvent) {
        if (buttons === 0 && pressed.current) cancel();
        if (!pressed.current?.canDrag) return;
        pressed.current.x = clientX;
        if (!isDragging && Math.abs(clientX - pressed.current.startX) <= DRAG_DISTANCE) return;
        currentTarget.setPointerCapture(pointerId);
        setGap(gapAt(clientX));
      },
      onPointerUp(event: PointerEvent) {
        if (pressed.current && isDragging) onDrop(gapAt(event.clientX));
        else if (pressed.current) onClick(event);
        cancel();
      },
      onPointerCancel: cancel,
    },
  };
}
