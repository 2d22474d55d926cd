import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { focusCanvas } from "../../actions/focus";
import { hasMod } from "../../actions/keys";
import { CanvasMenu } from "../../actions/menus";
import { describe } from "../../commands";
import { clamp, minus, type Point } from "../../geometry";
import { useEditor, useRoom } from "../../room";
import { LayerLine, LINE_HEIGHT, lineElementId } from "./layer-line";
import styles from "./layers.module.css";
import { type Drop, dropEdit, dropOn, type Line } from "./outline";

const OVERSCAN = 6;
const DRAG_DISTANCE = 5;

/** The layer tree. Only the lines in view are in the page, so a long tree scrolls as quickly as a short one. */
export function LayerList({ lines, onToggle }: { lines: readonly Line[]; onToggle(id: string): void }) {
  const room = useRoom();
  const selection = useEditor((state) => state.selection);
  const renamingId = useEditor((state) => state.renamingId);
  const tree = useRef<HTMLDivElement>(null);
  const press = useRef<{ y: number; id: string; isDrag: boolean } | null>(null);
  const [firstInView, setFirstInView] = useState(0);
  const [drop, setDrop] = useState<Drop>();
  const [menuAt, setMenuAt] = useState<Point | null>(null);
  const indexOf = (id: string | null | undefined) => lines.findIndex(({ row }) => row.id === id);
  const activeIndex = indexOf(renamingId ?? selection.at(-1));
  const active = lines[activeIndex];
  const activeId = active?.row.id;

  // Others' edits shift the index, and must not scroll my list, so only another active line does.
  useLayoutEffect(() => {
    const element = tree.current;
    if (!element || activeIndex < 0) return;
    const top = activeIndex * LINE_HEIGHT;
    element.scrollTop = clamp(element.scrollTop, top + 2 * LINE_HEIGHT - element.clientHeight, top);
  }, [activeId, renamingId]);
  useEffect(() => () => room.setView({ hoveredId: null }), [room]);

  const onRenamed = useCallback(() => {
    room.setView({ renamingId: null });
    if (tree.current?.contains(document.activeElement)) tree.current.focus();
  }, [room]);

  function lineAt(event: MouseEvent): { line?: Line; share: number } {
    const y = event.clientY - event.currentTarget.getBoundingClientRect().top + event.currentTarget.scrollTop;
    return { line: lines[Math.floor(y / LINE_HEIGHT)], share: (y / LINE_HEIGHT) % 1 };
  }

  function selectRange(toIndex: number) {
    const fromIndex = Math.max(0, indexOf(selection[0]));
    const ids = lines.slice(Math.min(fromIndex, toIndex), Math.max(fromIndex, toIndex) + 1).map(({ row }) => row.id);
    room.select(toIndex < fromIndex ? ids.reverse() : ids);
  }

  function selectOnly(id: string) {
    room.select([id]);
    room.reveal([id]);
  }

  const isOnControl = (event: MouseEvent) => (event.target as Element).closest("button:enabled, input") !== null;

  function onPointerDown(event: PointerEvent) {
    const id = lineAt(event).line?.row.id;
    const isOnScrollbar = event.target === event.currentTarget;
    if (event.button !== 0 || isOnControl(event) || isOnScrollbar || id === undefined) return;
    if (event.shiftKey) selectRange(indexOf(id));
    else if (hasMod(event)) room.select(selection.includes(id) ? selection.filter((each) => each !== id) : [...selection, id]);
    else {
      if (!selection.includes(id)) room.select([id]);
      press.current = { y: event.clientY, id, isDrag: false };
    }
  }

  function onPointerMove(event: PointerEvent) {
    const { layers, canEditLayers } = room.state;
    if (event.buttons === 0) press.current = null;
    if (!press.current || !canEditLayers) return;
    press.current.isDrag ||= Math.abs(event.clientY - press.current.y) > DRAG_DISTANCE;
    if (!press.current.isDrag) return;
    const element = event.currentTarget;
    element.setPointerCapture(event.pointerId);
    const { top, bottom } = element.getBoundingClientRect();
    element.scrollTop += (event.clientY - clamp(event.clientY, top + LINE_HEIGHT, bottom - LINE_HEIGHT)) / 2;
    const { line, share } = lineAt(event);
    setDrop(line && dropOn(layers, layers.outermost(selection), line, share));
  }

  function endPress(isKept: boolean) {
    const { layers } = room.state;
    const ids = layers.outermost(selection);
    if (isKept && drop) room.edit(`Rearrange ${describe(layers, ids)}`, dropEdit(layers, ids, drop));
    if (isKept && press.current?.isDrag === false) selectOnly(press.current.id);
    press.current = null;
    setDrop(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey || hasMod(event)) return;
    const { key, shiftKey } = event;
    const stepTo = { ArrowDown: activeIndex + 1, ArrowUp: activeIndex - 1, Home: 0, End: lines.length - 1 }[key];
    const sideways = {
      ArrowRight: activeIndex + (active?.isOpen ? 1 : 0),
      ArrowLeft: indexOf(room.state.layers.parentOf(activeId ?? "")),
    }[key];
    if (active && active.isOpen === (key === "ArrowLeft") && sideways !== undefined) onToggle(active.row.id);
    else if (stepTo !== undefined && shiftKey) selectRange(clamp(stepTo, 0, lines.length - 1));
    else if (stepTo !== undefined || sideways !== undefined) {
      const next = lines[stepTo === undefined ? (sideways ?? -1) : Math.max(0, stepTo)];
      if (next) selectOnly(next.row.id);
    } else if (key === "Enter") focusCanvas();
    else if (key === "Escape" && press.current) endPress(false);
    else return;
    event.preventDefault();
  }

  function onContextMenu(event: MouseEvent) {
    if (isOnControl(event)) return;
    event.preventDefault();
    const id = event.button === -1 ? undefined : lineAt(event).line?.row.id;
    if (id !== undefined && !selection.includes(id)) room.select([id]);
    setMenuAt(minus({ x: event.clientX, y: event.clientY }, event.currentTarget.getBoundingClientRect()));
  }

  const from = Math.max(0, firstInView - OVERSCAN);
  const shown = lines.slice(from, firstInView + Math.ceil(window.innerHeight / LINE_HEIGHT) + OVERSCAN);
  const selected = new Set(selection);
  return (
    <div className={styles.frame}>
      <div
        ref={tree}
        role="tree"
        aria-label="Layers"
        aria-multiselectable
        aria-activedescendant={active && shown.includes(active) ? lineElementId(active.row.id) : undefined}
        tabIndex={0}
        className={styles.tree}
        onScroll={({ currentTarget }) => setFirstInView(Math.floor(currentTarget.scrollTop / LINE_HEIGHT))}
        onPointerDown={onPointerDown}
        // A line's buttons are hidden from assistive technology, so they must not take the focus.
        onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
        onPointerMove={onPointerMove}
        onPointerUp={() => endPress(true)}
        onPointerCancel={() => endPress(false)}
        onPointerLeave={() => room.setView({ hoveredId: null })}
        onDoubleClick={(event) => !isOnControl(event) && room.setView({ renamingId: lineAt(event).line?.row.id ?? null })}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
      >
        <div style={{ height: lines.length * LINE_HEIGHT + 8 }}>
          {shown.map((line, offset) => (
            <LayerLine
              key={line.row.id}
              {...line}
              index={from + offset}
              isSelected={selected.has(line.row.id)}
              drop={drop?.targetId === line.row.id ? drop.place : undefined}
              onToggle={onToggle}
              onRenamed={onRenamed}
            />
          ))}
        </div>
      </div>
      {menuAt && <CanvasMenu at={menuAt} onClose={() => setMenuAt(null)} />}
    </div>
  );
}
