import { hasMod, isTypingTarget } from "../actions/keys";
import { artboardAt } from "../commands";
import { clamp, type Point, panBy, toCanvas, zoomAt } from "../geometry";
import { targetAt } from "./attaching";
import { doublePress, type Handle, press } from "./gestures/idle";
import { panning } from "./gestures/panning";
import { pickAt } from "./hit-test";
import type { Gesture, Pointer, Stage } from "./stage";

const MIDDLE_BUTTON = 1;
const PIXELS_PER_WHEEL_LINE = 16;
/** Caps one zoom event, since a pinch reports a few pixels at a time and a mouse wheel a hundred. */
const MAX_ZOOM_DELTA = 24;

type Modifiers = Pick<KeyboardEvent, "shiftKey" | "altKey" | "ctrlKey" | "metaKey">;

/** Turns the pointer, wheel and modifier events on the canvas into gestures. */
export class PointerInput {
  private gesture?: Gesture;
  private client: Point = { x: 0, y: 0 };
  private pressedHandle?: Handle;
  private isSpaceHeld = false;
  private readonly listening = new AbortController();

  constructor(
    private readonly element: HTMLElement,
    private readonly stage: Stage,
    private readonly onContextMenu: (screen: Point) => void,
  ) {
    const options = { signal: this.listening.signal };
    element.addEventListener("pointerdown", (event) => this.press(event), options);
    element.addEventListener("pointermove", (event) => this.move(event), options);
    element.addEventListener("pointerup", (event) => this.release(event), options);
    element.addEventListener("pointercancel", () => this.cancel(), options);
    element.addEventListener("pointerleave", () => this.leave(), options);
    element.addEventListener("contextmenu", (event) => this.openMenu(event), options);
    element.addEventListener("wheel", (event) => this.wheel(event), { ...options, passive: false });
    element.addEventListener("mousedown", (event) => this.countPress(event), options);
    window.addEventListener("keydown", (event) => this.key(event), { ...options, capture: true });
    window.addEventListener("keyup", (event) => this.key(event), { ...options, capture: true });
    window.addEventListener("blur", () => this.holdSpace(false), options);
  }

  dispose(): void {
    this.cancel();
    this.listening.abort();
  }

  private pointerOf(event: Modifiers & Partial<Pick<MouseEvent, "clientX" | "clientY">>): Pointer {
    this.client = { x: event.clientX ?? this.client.x, y: event.clientY ?? this.client.y };
    const { left, top } = this.element.getBoundingClientRect();
    const screen = { x: this.client.x - left, y: this.client.y - top };
    return {
      screen,
      point: toCanvas(this.stage.room.state.camera, screen),
      shift: event.shiftKey,
      alt: event.altKey,
      mod: hasMod(event),
    };
  }

  private press(event: PointerEvent): void {
    const target = event.target as Element;
    if (this.gesture || event.button > MIDDLE_BUTTON || target.closest("[data-own-pointer]")) return;
    const pointer = this.pointerOf(event);
    const isPan = event.button === MIDDLE_BUTTON || this.isSpaceHeld;
    if (!isPan) this.element.focus({ preventScroll: true });
    this.pressedHandle = handleOf(target);
    this.element.setPointerCapture(event.pointerId);
    this.enter(isPan ? panning(this.stage, pointer) : press(this.stage, pointer, this.pressedHandle));
  }

  /** Follows each `press`: only a mouse event counts clicks, at the pace that the person has set. */
  private countPress(event: MouseEvent): void {
    // The browser's own move of the focus would take it from a text that has just been opened.
    event.preventDefault();
    const isDouble = event.detail > 0 && event.detail % 2 === 0 && this.gesture?.name === "pointing";
    if (isDouble && doublePress(this.stage, this.pointerOf(event), this.pressedHandle)) this.cancel();
  }

  private move(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const pointer = this.pointerOf(event);
    const { room } = this.stage;
    room.setCursor(pointer.point);
    if (this.gesture) {
      this.advance(pointer);
      return;
    }
    const handle = handleOf(event.target as Element);
    const { tool, typing, hoveredId } = room.state;
    const labelledId = handle?.kind === "label" ? handle.id : undefined;
    const picked = tool === "select" && !typing && (handle ? labelledId : pickAt(this.stage, pointer));
    const attached = (tool === "arrow" || tool === "line") && !pointer.mod && targetAt(room.state, pointer.point);
    const next = picked || attached || null;
    if (next !== hoveredId) room.setView({ hoveredId: next });
  }

  private advance(pointer: Pointer): void {
    const next = this.gesture?.next?.(pointer);
    if (next) {
      this.stage.room.setView({ hoveredId: null });
      this.enter(next);
    }
    this.gesture?.move?.(pointer);
  }

  private release(event: PointerEvent): void {
    if (!event.isPrimary) return;
    this.gesture?.release?.(this.pointerOf(event));
    this.enter(undefined);
  }

  private cancel(): void {
    this.gesture?.cancel?.();
    this.enter(undefined);
  }

  private enter(gesture: Gesture | undefined): void {
    this.gesture = gesture;
    this.stage.marks.setState({ gesture: gesture?.name }, true);
  }

  private leave(): void {
    this.stage.room.setCursor(null);
    this.stage.room.setView({ hoveredId: null });
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { room } = this.stage;
    const { camera } = room.state;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) {
      const factor = Math.exp(-clamp(y, -MAX_ZOOM_DELTA, MAX_ZOOM_DELTA) / 100);
      room.setCamera(zoomAt(camera, this.pointerOf(event).screen, camera.zoom * factor));
    } else {
      room.setCamera(panBy(camera, event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y }));
    }
    if (this.gesture) this.advance(this.pointerOf(event));
  }

  /** Handles keys during a gesture: Escape cancels, modifiers take effect at once, and shortcuts wait. */
  private key(event: KeyboardEvent): void {
    const isDown = event.type === "keydown";
    const isOnCanvas =
      event.target === this.element ||
      event.target === document.body ||
      (this.element.matches(":hover") && !isTypingTarget(event.target));
    if (event.code === "Space" && (isOnCanvas || !isDown)) {
      if (isDown) event.preventDefault();
      this.holdSpace(isDown);
    }
    if (!this.gesture) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") this.cancel();
    else this.advance(this.pointerOf(event));
  }

  private holdSpace(isHeld: boolean): void {
    this.isSpaceHeld = isHeld;
    this.element.toggleAttribute("data-space-held", isHeld);
  }

  /** Selects what the context menu will act on. That may be a locked layer, since the menu unlocks it. */
  private openMenu(event: MouseEvent): void {
    event.preventDefault();
    const { room } = this.stage;
    if (this.gesture || room.state.typing) return;
    const pointer = this.pointerOf(event);
    const isByPointer = event.button !== -1;
    if (isByPointer) {
      const handle = handleOf(event.target as Element);
      const picked = handle?.kind === "label" ? handle.id : pickAt(this.stage, pointer, { evenLocked: true });
      const id = picked ?? artboardAt(room.state, pointer.point)?.id;
      if (id === undefined || !room.state.selection.includes(id)) room.select(id === undefined ? [] : [id]);
    }
    this.element.focus({ preventScroll: true });
    this.onContextMenu(pointer.screen);
  }
}

/** The attribute by which an element of the overlay says what a press on it means. */
export const asHandle = (handle: Handle) => ({ "data-handle": JSON.stringify(handle) });

function handleOf(target: Element): Handle | undefined {
  const written = target.closest("[data-handle]")?.getAttribute("data-handle");
  return written ? JSON.parse(written) : undefined;
}
