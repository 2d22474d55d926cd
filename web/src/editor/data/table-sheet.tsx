import { type CSSProperties, type MouseEvent, type PointerEvent, useLayoutEffect, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { CANVAS_ID } from "../actions/focus";
import { cssColor, isDark } from "../brief";
import { fontFamily } from "../canvas/typing/browser-type";
import { flipsOf, inText } from "../canvas/typing/flips";
import { panToShow } from "../canvas/typing/use-caret-in-view";
import { wordsOfCell } from "../commands";
import { minus, type Point, toCanvas, toScreen } from "../geometry";
import { boxOf, type DataOperation, type Fragment, type Grid, type Row, shownRow, useEditor } from "../room";
import { setColumnWidths } from "./commands";
import { type Edges, edgesFor, evenEdges, placeAt, rectOf, tracksWithEdge } from "./edges";
import type { OpenGrid } from "./open-grid";
import { cellAt, cellRange, FIRST_PLACE, lastPlace, type Place, shownPlaces } from "./ranges";
import { boxStyle, Sheet } from "./sheet";
import styles from "./sheet.module.css";
import { useDrag } from "./use-drag";

/** What is typed stays legible from afar. */
const MIN_TYPED_SIZE = 12;
const DEFAULT_FONT_SIZE = 28;

/** In the layer's coordinates. Until the room has drawn the table, its lines are taken to be of one size. */
function edgesOf(row: Row, { ids }: Grid, drawn: Fragment["table"]): Edges {
  const { w, h } = boxOf(row);
  const [rows, columns] = [ids.row.length, ids.column.length];
  return {
    row: drawn ? edgesFor(rows, drawn.rows) : evenEdges(rows, h / rows),
    column: drawn?.columns.length === columns + 1 ? drawn.columns : evenEdges(columns, w / columns),
  };
}

/** The cells whose drawing is out of date until the room answers. Without a connection, lines that have changed outdate them all. */
function waitingPlaces({ room, state: { row, grid } }: OpenGrid): Place[] {
  const operations = room.waitingEdits
    .flatMap(({ request, isWithdrawn }) => (!isWithdrawn && request.edit.layerOperations) || [])
    .flatMap((each) => (each.op === "data" && each.id === row.id ? each : []));
  const changesLines = (operation: DataOperation) => Object.keys(operation).some((key) => /Rows|Columns/.test(key));
  if (room.state.status !== "live" && operations.some(changesLines))
    return shownPlaces(grid, { first: FIRST_PLACE, last: lastPlace(grid) });
  const changes = operations.flatMap(({ set }) => set ?? []);
  const places = changes.flatMap(({ row, column, value }) =>
    typeof row === "object" && typeof column === "object" && value !== undefined
      ? { row: grid.ids.row.indexOf(row.id), column: grid.ids.column.indexOf(column.id) }
      : [],
  );
  return places.filter((place) => place.row >= 0 && place.column >= 0);
}

/** A table's cells, edited where the room has drawn them. */
export function TableSheet({ open, at }: { open: OpenGrid; at?: Point }) {
  const { room } = open;
  const { row: stored, grid, active } = useStore(open.store);
  const row = useEditor((state) => shownRow(state, stored.id)) ?? stored;
  const camera = useEditor((state) => state.camera);
  const brief = useEditor((state) => state.brief);
  useEditor((state) => `${state.status} ${state.pendingCount}`);
  const drawn = useSyncExternalStore(
    (listener) => room.fragments.subscribe(listener),
    () => room.fragments.get(row.id)?.table,
  );
  const box = boxOf(row);
  const { zoom } = camera;
  const own = edgesOf(row, grid, drawn);
  const edges = { row: own.row.map((edge) => edge * zoom), column: own.column.map((edge) => edge * zoom) };

  useLayoutEffect(() => at && open.select(placeAt(own, inText(row, at))), [open, at]);

  function inLayer({ clientX, clientY }: MouseEvent): Point {
    const origin = document.getElementById(CANVAS_ID)?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return inText(row, toCanvas(room.state.camera, minus({ x: clientX, y: clientY }, origin)));
  }

  function pointOf(event: MouseEvent): Point {
    const { x, y } = inLayer(event);
    return { x: x * zoom, y: y * zoom };
  }

  /** Only the room knows the fill of a heading or a band, so the browser's drawing of a cell covers it. */
  function lookOf(place: Place): CSSProperties {
    const cell = cellAt(grid, place);
    const fill = cssColor(brief, cell.bg ?? "");
    const isOnDark = fill ? isDark(fill) : !isDark(cssColor(brief, row.fg ?? "#000000"));
    const isStrong = place.row === 0 ? row.headingRow !== false : row.totalRow && place.row === grid.cells.length - 1;
    return {
      backgroundColor: isOnDark ? "#1b1b1f" : "#ffffff",
      backgroundImage: fill ? `linear-gradient(${fill}, ${fill})` : "none",
      color: isOnDark ? "#ffffff" : "#1b1b1f",
      fontFamily: fontFamily(row.font ?? "sans"),
      fontSize: Math.max(MIN_TYPED_SIZE, (cell.fontSize ?? row.fontSize ?? DEFAULT_FONT_SIZE) * zoom),
      fontWeight: cell.weight ?? (isStrong ? 700 : row.weight),
      textAlign: cell.align ?? drawn?.align[place.column],
      padding: `${(drawn?.padY ?? 0) * zoom}px ${(drawn?.padX ?? 0) * zoom}px`,
      lineHeight: row.lineHeight,
    };
  }

  const transform = `rotate(${box.rot}deg) scale(${flipsOf(row).x}, ${flipsOf(row).y})`;
  const { x: left, y: top } = toScreen(camera, box);
  return (
    <div data-own-pointer className={styles.onCanvas} style={{ left, top, width: box.w * zoom, height: box.h * zoom, transform }}>
      <Sheet
        {...{ open, edges, pointOf }}
        inputStyle={lookOf(cellRange(grid, active).first)}
        reveal={(element) => panToShow(room, element)}
      >
        {waitingPlaces(open).map((place, index) => (
          <span
            key={index}
            className={styles.waiting}
            style={{ ...lookOf(place), ...boxStyle(rectOf(edges, cellRange(grid, place))) }}
          >
            {wordsOfCell(cellAt(grid, place))}
          </span>
        ))}
      </Sheet>
      {grid.ids.column.slice(1).map((id, index) => (
        <ColumnEdge key={id} open={open} edges={own.column} index={index + 1} left={edges.column[index + 1]} inLayer={inLayer} />
      ))}
    </div>
  );
}

interface ColumnEdgeProps {
  open: OpenGrid;
  edges: readonly number[];
  index: number;
  left?: number;
  inLayer(event: MouseEvent): Point;
}

function ColumnEdge({ open, edges, index, left, inLayer }: ColumnEdgeProps) {
  const { room } = open;
  const dragProps = useDrag((pressed) => {
    open.commit();
    const { id, fontSize = DEFAULT_FONT_SIZE } = open.state.row;
    const offset = (edges[index] ?? 0) - inLayer(pressed).x;
    let gridColumns: string | undefined;
    return {
      move(event: PointerEvent) {
        gridColumns = tracksWithEdge(edges, index, inLayer(event).x + offset, 2 * fontSize);
        room.draft({ layerPatches: [{ id, set: { gridColumns } }] });
      },
      end: (isDone) => (isDone && gridColumns ? setColumnWidths(open, gridColumns) : room.cancelDraft()),
    };
  });
  return <i className={styles.columnEdge} data-column-edge style={{ left }} {...dragProps} />;
}
