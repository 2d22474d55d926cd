import { X } from "lucide-react";
import { type MouseEvent, memo, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { IconButton } from "../../ui";
import { Outlines } from "../canvas/overlay/outlines";
import { KEEPS_TYPING } from "../canvas/typing/use-focus";
import { wordsOfCell } from "../commands";
import { fitting, holdsRect, minus, ORIGIN, viewOf } from "../geometry";
import { type Grid, type GridCell, useEditor } from "../room";
import { evenEdges } from "./edges";
import type { OpenGrid } from "./open-grid";
import { Sheet } from "./sheet";
import styles from "./sheet.module.css";
import { cellsWarnedOf } from "./warnings";

const CELL = { w: 112, h: 26 };

/** A chart's cells, in a panel below it. */
export function ChartSheet({ open }: { open: OpenGrid }) {
  const { room } = open;
  const { row, grid, active } = useStore(open.store);
  const warnings = useEditor((state) => state.warnings);
  const panel = useRef<HTMLElement>(null);
  const cells = useRef<HTMLDivElement>(null);
  const edges = { row: evenEdges(grid.ids.row.length, CELL.h), column: evenEdges(grid.ids.column.length, CELL.w) };

  useEffect(() => {
    const { camera, viewport, layers } = room.state;
    const [bounds, free] = [layers.bounds(row.id), { w: viewport.w, h: panel.current?.offsetTop ?? viewport.h }];
    if (bounds && !holdsRect(viewOf(camera, free), bounds)) room.setCamera(fitting(bounds, free, camera.zoom));
    // The canvas would pan, and its listener is no React handler.
    panel.current?.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { passive: true });
  }, [room, row.id]);

  const pointOf = ({ clientX: x, clientY: y }: MouseEvent) => minus({ x, y }, cells.current?.getBoundingClientRect() ?? ORIGIN);
  const inputStyle = { textAlign: active.column > 0 ? "right" : "left" } as const;
  return (
    <>
      <Outlines ids={[row.id]} />
      <section ref={panel} aria-label="Chart data" data-own-pointer className={styles.panel} {...KEEPS_TYPING}>
        <header>
          <h2>Chart data</h2>
          <p>
            {row.chart === "scatter" ? "The first column of numbers is x." : "A row for each category, a column for each series."}
            {row.totalRow && " The last row is a total, and is not drawn."}
          </p>
          <IconButton dense icon={X} label="Close chart data" shortcut="Esc" preventFocusOnPress onPress={() => open.close()} />
        </header>
        <div className={styles.scroller}>
          <Sheet
            {...{ open, edges, pointOf, inputStyle }}
            cellsRef={cells}
            reveal={(element) => element.scrollIntoView({ block: "nearest", inline: "nearest" })}
          >
            <Rows grid={grid} hasHeading={row.headingRow !== false} hasTotal={row.totalRow === true} />
            {cellsWarnedOf(warnings ?? [], row.id).map((place) => (
              <i
                key={`${place.row} ${place.column}`}
                className={styles.warned}
                style={{ left: place.column * CELL.w, top: place.row * CELL.h, width: CELL.w, height: CELL.h }}
              />
            ))}
          </Sheet>
        </div>
      </section>
    </>
  );
}

const Rows = memo(function Rows({ grid, hasHeading, hasTotal }: { grid: Grid; hasHeading: boolean; hasTotal: boolean }) {
  return grid.cells.map((cells, index) => (
    <Cells
      key={grid.ids.row[index]}
      json={JSON.stringify(cells)}
      isStrong={index === 0 ? hasHeading : hasTotal && index === grid.cells.length - 1}
    />
  ));
});

/** The cells come as JSON, so that an edit draws only its own row again. */
const Cells = memo(function Cells({ json, isStrong }: { json: string; isStrong: boolean }) {
  const cells: GridCell[] = JSON.parse(json);
  return (
    <div className={styles.row} data-strong={isStrong || undefined} style={{ height: CELL.h, gridAutoColumns: CELL.w }}>
      {cells.map((cell, index) => (
        <span key={index}>{wordsOfCell(cell)}</span>
      ))}
    </div>
  );
});
