import { useStore } from "zustand";
import { drawnFlow } from "../../commands";
import { ACROSS, type Axis, centreOf, clamp, gapsOf, LENGTH, type Rect, rectToScreen } from "../../geometry";
import { boxOf, hasLayout, lockOn, shownRow, useEditor } from "../../room";
import { spacingField } from "../gestures/spacing";
import { shownBox } from "../hit-test";
import { asHandle } from "../pointer-input";
import type { Spacing, Stage } from "../stage";
import { useShownGeometry } from "./outlines";
import styles from "./overlay.module.css";

/** In screen pixels, along a handle's axis and across it. A smaller container would be all handles. */
const MIN_SIZE = { along: 48, across: 16 };
/** Keeps a handle clear of the frame's own. */
const INSET = 9;
const BAR = 14;
const MAX_GAPS = 100;

interface Space {
  spacing: Spacing;
  axis: Axis;
  rect: Rect;
}

/** The handles on the gaps and the padding of the one selected container. */
export function SpacingHandles({ stage }: { stage: Stage }) {
  const id = useEditor(({ selection, layers, canEditLayers, tool, typing, croppingId }) => {
    const [only = ""] = selection;
    const isFree = selection.length === 1 && canEditLayers && tool === "select" && !typing && !croppingId;
    return isFree && hasLayout(layers.get(only)) && !lockOn(layers, only) ? only : undefined;
  });
  const isBusy = useStore(stage.marks, ({ gesture = "pointing" }) => gesture !== "pointing" && gesture !== "spacing");
  return id !== undefined && !isBusy && <Handles id={id} stage={stage} />;
}

function Handles({ id, stage }: { id: string; stage: Stage }) {
  const { room, camera } = useShownGeometry();
  const held = useStore(stage.marks, (marks) => marks.spacing);
  const container = shownRow(room.state, id);
  if (!container) return null;
  const { w, h } = boxOf(container);
  const frame = rectToScreen(camera, boxOf(container));
  const hasRoom = ({ axis }: Space) =>
    held !== undefined || (frame[LENGTH[axis]] >= MIN_SIZE.along && frame[LENGTH[ACROSS[axis]]] >= MIN_SIZE.across);
  const flow = drawnFlow(room.state.layers, container, [], (row) => shownBox(room, row.id));
  const { inner } = flow;
  const [right, bottom] = [inner.x + inner.w, inner.y + inner.h];
  const isSpread = (axis: Axis) =>
    container.layout === "flex" && axis === flow.axis && container.layoutJustify?.startsWith("space");
  const gaps = gapsOf(flow).filter(({ axis }) => !isSpread(axis));
  const spaces: Space[] = [
    { spacing: { side: "Top" }, axis: "y", rect: { x: 0, y: 0, w, h: inner.y } },
    { spacing: { side: "Right" }, axis: "x", rect: { x: right, y: 0, w: w - right, h } },
    { spacing: { side: "Bottom" }, axis: "y", rect: { x: 0, y: bottom, w, h: h - bottom } },
    { spacing: { side: "Left" }, axis: "x", rect: { x: 0, y: 0, w: inner.x, h } },
    ...gaps.slice(0, MAX_GAPS).map(({ axis, rank, rect }) => ({ spacing: { axis, rank }, axis, rect })),
  ];
  return (
    <svg aria-hidden className={styles.drawing}>
      <g transform={`translate(${frame.x} ${frame.y}) rotate(${frame.rot} ${frame.w / 2} ${frame.h / 2})`}>
        {spaces.filter(hasRoom).map(({ spacing, axis, rect }, index) => {
          const area = rectToScreen({ x: 0, y: 0, zoom: camera.zoom }, rect);
          const centre = centreOf(area);
          const [x, y] = [clamp(centre.x, INSET, frame.w - INSET), clamp(centre.y, INSET, frame.h - INSET)];
          const bar = (thickness: number, length: number) => {
            const [width, height] = axis === "x" ? [thickness, length] : [length, thickness];
            return { x: x - width / 2, y: y - height / 2, width, height };
          };
          const field = spacingField(spacing);
          return (
            <g
              key={index}
              className={styles.space}
              data-space={field}
              data-held={(held && spacingField(held) === field) || undefined}
            >
              <rect className={styles.spaceArea} x={area.x} y={area.y} width={area.w} height={area.h} />
              <rect className={styles.spaceBar} rx={1.5} {...bar(3, BAR)} />
              <rect
                className={styles.grip}
                cursor={axis === "x" ? "col-resize" : "row-resize"}
                {...bar(9, BAR + 8)}
                {...asHandle({ kind: "spacing", spacing })}
              />
            </g>
          );
        })}
      </g>
    </svg>
  );
}
