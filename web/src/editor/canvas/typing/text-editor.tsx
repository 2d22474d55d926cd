import { type MouseEvent, useLayoutEffect, useRef } from "react";
import { useStore } from "zustand";
import { focusCanvas } from "../../actions/focus";
import { plainType, wrapWidth } from "../../brief";
import { type Box, minus, type Point, type Rect, toCanvas, toScreen, union } from "../../geometry";
import { boxOf, type Fragment, isLine, type Row, shownRow, type Typing, useEditor, useRoom } from "../../room";
import { offsetOf, type Unit } from "../../text/editing";
import { fontFamily } from "./browser-type";
import { caretRect, rangeRects } from "./carets";
import { flipsOf, inText } from "./flips";
import { selectBetween } from "./line-moves";
import { OpenText, openTextStore, useOpenText } from "./open-text";
import { TextPopover } from "./popovers";
import styles from "./text-editor.module.css";
import { useCaretInView } from "./use-caret-in-view";
import { type DrawingOf, useDrawing } from "./use-drawing";
import { useFocus } from "./use-focus";
import { useComposedFrom, useInputAtCaret } from "./use-input-method";

const UNITS_BY_CLICKS: readonly Unit[] = ["letter", "word", "paragraph", "text"];
const LEVELS = { top: "start", middle: "center", bottom: "end" };

/** A connector's label is laid out in the box of its route. */
const asDrawn = (row: Row, fragment: Fragment | undefined): Row =>
  fragment?.fixed ? { ...row, ...fragment.fixed, w: fragment.w, h: fragment.h, rot: 0, flipH: false, flipV: false } : row;

/** Typing in place. */
export function TextEditor({ typing, drawingOf }: { typing: Typing; drawingOf: DrawingOf }) {
  const room = useRoom();
  const open = useOpenText();
  useLayoutEffect(() => {
    const opened = new OpenText(room, typing);
    const end = opened.start();
    const row = shownRow(room.state, typing.id);
    const at = typing.at && row && inText(asDrawn(row, room.fragments.get(row.id)), typing.at);
    if (at) selectBetween(opened, at, at, "letter");
    openTextStore.setState({ open: opened });
    return () => {
      const hadFocus = opened.view.hasFocus();
      end();
      openTextStore.setState({ open: undefined });
      if (hadFocus) focusCanvas();
    };
  }, [room, typing]);
  return open?.typing === typing && <TextFrame open={open} drawingOf={drawingOf} />;
}

/** The caret and the selection, drawn from the server's layout, and the editable element. */
function TextFrame({ open, drawingOf }: { open: OpenText; drawingOf: DrawingOf }) {
  const { room, view } = open;
  const { state, row: typedIn, caret, guess, isByBrowser } = useStore(open.store);
  const camera = useEditor((editor) => editor.camera);
  const row = asDrawn(useEditor((editor) => shownRow(editor, typedIn.id)) ?? typedIn, room.fragments.get(typedIn.id));
  const frame = useRef<HTMLDivElement>(null);
  const caretPlace = useRef<HTMLElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLDivElement>(null);
  const press = useRef<{ from: Point | "anchor"; unit: Unit }>(null);
  const composedFrom = useComposedFrom(open);
  useFocus(open);

  useLayoutEffect(() => {
    input.current?.append(view.dom);
    view.focus();
  }, [view]);

  useDrawing(open, row, drawingOf);
  useCaretInView(open, caretPlace, press);
  useInputAtCaret(open, holder, caretPlace);

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const origin = frame.current?.parentElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return inText(row, toCanvas(camera, minus({ x: clientX, y: clientY }, origin)));
  }

  function onPress(event: MouseEvent) {
    const point = pointOf(event);
    view.focus();
    if (event.button === 0) {
      const unit = UNITS_BY_CLICKS[event.detail - 1] ?? "text";
      press.current = { from: event.shiftKey ? "anchor" : point, unit };
      selectBetween(open, press.current.from, point, unit);
    } else if (event.button === 2 && state.selection.empty) selectBetween(open, point, point, "letter");
  }

  const openMenu = ({ clientX: x, clientY: y }: MouseEvent) => open.popover.setState({ shown: { x, y } });

  const box = boxOf(row);
  const flips = flipsOf(row);
  const scaled = ({ x, y, w, h }: Rect) => ({
    left: x * camera.zoom,
    top: y * camera.zoom,
    width: w * camera.zoom || undefined,
    height: h * camera.zoom,
  });
  const placed = (turned: Box) => {
    const { x: left, y: top } = toScreen(camera, turned);
    return { ...scaled(turned), left, top, transform: `rotate(${turned.rot}deg) scale(${flips.x}, ${flips.y})` };
  };
  const lines = guess?.lines ?? [];
  const stretches = (from: number, to: number, className?: string) =>
    rangeRects(isByBrowser || from === to ? [] : lines, from, to).map((rect) => (
      <i key={`${rect.x} ${rect.y}`} className={className} style={scaled(rect)} />
    ));
  const { $from, $to, empty } = state.selection;
  const caretBox = caretRect(lines, caret);
  const allLines = union(lines.map(({ top, height }) => ({ x: 0, y: top, w: box.w, h: height })));
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only places the caret of the editable element beside it */}
      <div
        ref={frame}
        data-own-pointer
        className={styles.frame}
        data-label={isLine(row) || undefined}
        style={placed(box)}
        onPointerDown={(event) => event.button === 0 && event.currentTarget.setPointerCapture(event.pointerId)}
        onMouseDown={onPress}
        onContextMenu={openMenu}
        onPointerMove={(event) => press.current && selectBetween(open, press.current.from, pointOf(event), press.current.unit)}
        onLostPointerCapture={() => {
          press.current = null;
        }}
      >
        {allLines && <i className={styles.lines} style={scaled(allLines)} />}
        {stretches(offsetOf($from), offsetOf($to), styles.selected)}
        {composedFrom !== null && stretches(composedFrom, caret.offset, styles.composed)}
        {caretBox && !isByBrowser && (
          <i ref={caretPlace} style={scaled(caretBox)}>
            {empty && <i key={`${caret.offset} ${state.doc.nodeSize}`} className={styles.caret} data-caret />}
          </i>
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the event comes from the editable element inside it */}
      <div ref={holder} className={styles.holder} data-shown={isByBrowser || undefined} data-own-pointer onContextMenu={openMenu}>
        <div style={placed(box)}>
          <div
            ref={input}
            className={styles.input}
            style={{
              ...plainType(room.state.brief, typedIn),
              fontFamily: fontFamily(typedIn.font ?? "sans"),
              justifyContent: LEVELS[typedIn.valign ?? "middle"],
              width: row.layoutW === "hug" ? "max-content" : box.w,
              maxWidth: wrapWidth(row),
              minWidth: box.w,
              minHeight: box.h,
              scale: camera.zoom,
            }}
          />
        </div>
      </div>
      <TextPopover open={open} anchor={caretBox && !isByBrowser ? caretPlace : frame} />
    </>
  );
}
