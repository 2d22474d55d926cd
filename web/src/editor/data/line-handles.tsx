import { Plus } from "lucide-react";
import { type MouseEvent, memo, useState } from "react";
import { IconButton } from "../../ui";
import type { Point } from "../geometry";
import type { Axis } from "../room";
import { appendLine, moveLines } from "./commands";
import { along, type Edges, nearestEdge, placeAt, sizesOf } from "./edges";
import type { OpenGrid } from "./open-grid";
import { across, lineCount, lineName } from "./ranges";
import styles from "./sheet.module.css";
import { useDrag } from "./use-drag";

/** A line that is narrower than this on screen has no room for its name. */
const MIN_NAMED_SIZE = 14;

interface LineHandlesProps {
  open: OpenGrid;
  axis: Axis;
  edges: Edges;
  pointOf(event: MouseEvent): Point;
}

/** The strip beside the rows or above the columns. A press selects a line, and a drag moves the selected ones. */
export function LineHandles({ open, axis, edges, pointOf }: LineHandlesProps) {
  const [gap, setGap] = useState<number>();
  const { range } = open;
  const { grid, active } = open.state;
  const own = edges[axis];
  const [start, size, breadth] = axis === "row" ? ["top", "height", "width"] : ["left", "width", "height"];
  const areWhole = lineCount(range, across(axis)) === grid.ids[across(axis)].length;
  const isInRange = (index: number) => range.first[axis] <= index && index <= range.last[axis];
  const indexAt = (event: MouseEvent) => placeAt(edges, pointOf(event))[axis];

  function selectUnlessSelected(index: number) {
    if (!areWhole || !isInRange(index)) open.selectLines(axis, index);
  }

  const dragProps = useDrag((event) => {
    const index = indexAt(event);
    if (event.shiftKey) {
      open.selectLines(axis, active[axis], index);
      return undefined;
    }
    selectUnlessSelected(index);
    let target: number | undefined;
    return {
      move(moved) {
        const { first, last } = open.range;
        const edge = nearestEdge(own, along(axis, pointOf(moved)));
        target = edge < first[axis] || edge > last[axis] + 1 ? edge : undefined;
        setGap(target);
      },
      end(isDone) {
        setGap(undefined);
        if (isDone && target !== undefined) moveLines(open, axis, target);
        else if (isDone) open.selectLines(axis, index);
      },
    };
  });

  function openMenu(event: MouseEvent) {
    selectUnlessSelected(indexAt(event));
    open.store.setState({ menuAt: { x: event.clientX, y: event.clientY } });
  }

  return (
    <div className={styles.lines} data-axis={axis}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys and the menu do all that it does */}
      <div aria-hidden className={styles.strip} style={{ [size]: own.at(-1) }} {...dragProps} onContextMenu={openMenu}>
        {sizesOf(own).map((length, index) => (
          <Handle
            key={grid.ids[axis][index]}
            {...{ axis, index, length }}
            start={own[index]}
            selected={isInRange(index) ? (areWhole ? "whole" : "part") : undefined}
          />
        ))}
      </div>
      <IconButton
        dense
        icon={Plus}
        label={`Add a ${axis}`}
        preventFocusOnPress
        className={styles.add}
        onPress={() => appendLine(open, axis)}
      />
      {gap !== undefined && (
        <i className={styles.gap} style={{ [start]: own[gap], [breadth]: `calc(100% + ${edges[across(axis)].at(-1)}px)` }} />
      )}
    </div>
  );
}

interface HandleProps {
  axis: Axis;
  index: number;
  start?: number;
  length: number;
  selected?: "whole" | "part";
}

const Handle = memo(function Handle({ axis, index, start, length, selected }: HandleProps) {
  const style = axis === "row" ? { top: start, height: length } : { left: start, width: length };
  return (
    <span data-line={lineName(axis, index)} data-selected={selected} style={style}>
      {length >= MIN_NAMED_SIZE && lineName(axis, index)}
    </span>
  );
});
