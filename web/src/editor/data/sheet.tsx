import { type CSSProperties, type MouseEvent, type ReactNode, type RefObject, useLayoutEffect, useRef } from "react";
import { useStore } from "zustand";
import type { Point, Rect } from "../geometry";
import { type Edges, placeAt, rectOf } from "./edges";
import { GridMenu } from "./grid-menu";
import { LineHandles } from "./line-handles";
import type { OpenGrid } from "./open-grid";
import { AXES, cellRange, holds, isSamePlace } from "./ranges";
import styles from "./sheet.module.css";
import { useDrag } from "./use-drag";

export const boxStyle = ({ x, y, w, h }: Rect) => ({ left: x, top: y, width: w, height: h });

interface SheetProps {
  open: OpenGrid;
  /** In pixels on screen, from the first cell's corner. */
  edges: Edges;
  /** Where a pointer is among the edges. */
  pointOf(event: MouseEvent): Point;
  /** The type and colours of the active cell while it is typed in. */
  inputStyle: CSSProperties;
  cellsRef?: RefObject<HTMLDivElement | null>;
  /** Brings the element into view, after the keys have moved the selection. */
  reveal(element: HTMLElement): void;
  children?: ReactNode;
}

/** What a table on the canvas and a chart's data share: the selection, the open cell, the lines' handles and the menu. */
export function Sheet({ open, edges, pointOf, inputStyle, cellsRef, reveal, children }: SheetProps) {
  const { grid, active, corner, mode, menuAt } = useStore(open.store);
  const input = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLElement>(null);
  const { view, range } = open;
  const cell = cellRange(grid, active);
  const placeOf = (event: MouseEvent) => placeAt(edges, pointOf(event));
  const isInInput = ({ target }: MouseEvent) => target instanceof Node && input.current?.contains(target);

  useLayoutEffect(() => {
    input.current?.append(view.dom);
    view.focus();
  }, [view]);

  const isByPointer = useRef(true);
  useLayoutEffect(() => {
    if (end.current && !isByPointer.current) reveal(end.current);
  }, [corner.row, corner.column]);

  const dragProps = useDrag((event) => {
    if (isInInput(event)) return undefined;
    open.select(event.shiftKey ? active : placeOf(event), placeOf(event));
    return {
      move: (moved) => isSamePlace(placeOf(moved), open.state.corner) || open.select(open.state.active, placeOf(moved)),
    };
  });

  function openMenu(event: MouseEvent) {
    const isByKey = isInInput(event) && !open.isTyping;
    if (!isByKey && !holds(range, placeOf(event))) open.select(placeOf(event));
    open.commit();
    open.store.setState({ menuAt: { x: event.clientX, y: event.clientY } });
  }

  const { height, ...inputBox } = boxStyle(rectOf(edges, cell));
  return (
    <>
      <div
        className={styles.sheet}
        onKeyDownCapture={() => {
          isByPointer.current = false;
        }}
        onPointerDownCapture={({ target }) => {
          isByPointer.current = !(target instanceof Element && target.closest("button"));
          view.focus();
        }}
      >
        {AXES.map((axis) => (
          <LineHandles key={axis} {...{ open, axis, edges, pointOf }} />
        ))}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only moves the editable element in it, which takes the keys */}
        <div
          ref={cellsRef}
          className={styles.cells}
          data-cells
          style={{ width: edges.column.at(-1), height: edges.row.at(-1) }}
          {...dragProps}
          onDoubleClick={(event) => isInInput(event) || open.startEditing()}
          onContextMenu={openMenu}
        >
          {children}
          <i
            className={styles.range}
            data-single={holds(cell, range.first) && holds(cell, range.last)}
            style={boxStyle(rectOf(edges, range))}
          />
          <i ref={end} className={styles.end} style={boxStyle(rectOf(edges, cellRange(grid, corner)))} />
          <div ref={input} className={styles.input} data-mode={mode} style={{ ...inputStyle, ...inputBox, minHeight: height }} />
        </div>
      </div>
      {menuAt && <GridMenu open={open} at={menuAt} />}
    </>
  );
}
