import { useStore } from "zustand";
import {
  type Box,
  boundsOf,
  distance,
  fromLocal,
  type Grip,
  gripPoint,
  type Point,
  rectToScreen,
  toScreen,
} from "../../geometry";
import { endsOf, isArtboard, isConnector, lockOn, shownRow, useEditor } from "../../room";
import { shownFrame } from "../hit-test";
import { asHandle } from "../pointer-input";
import type { Stage } from "../stage";
import { CropFrame } from "./crop-frame";
import { CORNERS, cursorFor, SIDES } from "./grips";
import { boxPath, Outlines, useShownGeometry } from "./outlines";
import styles from "./overlay.module.css";

const KNOB = 8;
const ROTATE_DISTANCE = 20;
/** Handles on a frame smaller than this would leave nothing to drag it by, so they move outwards. */
const MIN_FRAME_SIZE = 20;

/** The frame around the selection, its handles and its size. */
export function Selection({ stage }: { stage: Stage }) {
  const { room, camera } = useShownGeometry();
  const { gesture, framedIds, readout } = useStore(stage.marks);
  const selection = useEditor((state) => state.selection);
  const isTyping = useEditor((state) => state.typing !== null);
  const croppingId = useEditor((state) => state.croppingId);
  const mayChange = useEditor((state) => state.canEditLayers && state.tool === "select");
  const ids = framedIds ?? selection;
  const frame = shownFrame(room, ids);
  if (croppingId) return <CropFrame id={croppingId} />;
  if (!frame || isTyping) return null;

  const rows = ids.flatMap((id) => shownRow(room.state, id) ?? []);
  const [only] = rows.length === 1 ? rows : [];
  const ends = only && endsOf(only, room.fragments.get(only.id));
  if (isConnector(only) && !ends) return <Outlines ids={ids} />;
  const box = rectToScreen(camera, frame);
  const bounds = boundsOf(box);
  const isAtRest = gesture === undefined || gesture === "pointing";
  const hasHandles = mayChange && isAtRest && !ids.some((id) => lockOn(room.state.layers, id));
  const size = ends ? `${Math.round(distance(...ends))}` : `${Math.round(frame.w)} × ${Math.round(frame.h)}`;
  return (
    <>
      {(ends || !only) && <Outlines ids={ids} />}
      <svg aria-hidden className={styles.drawing}>
        {!ends && <path className={styles.outline} d={boxPath(box)} data-selection-frame />}
        {hasHandles && !ends && <FrameHandles box={box} canRotate={!rows.some(isArtboard)} />}
        {hasHandles &&
          ends &&
          ([0, 1] as const).map((end) => (
            <RoundHandle
              key={end}
              at={toScreen(camera, ends[end])}
              cursor="crosshair"
              data-attached={Boolean(end === 0 ? only.bindStart : only.bindEnd) || undefined}
              {...asHandle({ kind: "line-end", end })}
            />
          ))}
      </svg>
      {gesture !== "moving" && gesture !== "marquee" && !isConnector(only) && (
        <span
          className={styles.readout}
          style={{ translate: `calc(${Math.round(bounds.x + bounds.w / 2)}px - 50%) ${Math.round(bounds.y + bounds.h)}px` }}
        >
          {readout ?? size}
        </span>
      )}
    </>
  );
}

function FrameHandles({ box, canRotate }: { box: Box; canRotate: boolean }) {
  const [w, h] = [Math.max(box.w, MIN_FRAME_SIZE), Math.max(box.h, MIN_FRAME_SIZE)];
  const reach = { ...box, x: box.x - (w - box.w) / 2, y: box.y - (h - box.h) / 2, w, h };
  const around = (grip: Grip, of: Box, width: number, height: number) => {
    const { x, y } = gripPoint(of, grip);
    return {
      x: Math.round(x - width / 2 - 0.5) + 0.5,
      y: Math.round(y - height / 2 - 0.5) + 0.5,
      width,
      height,
      transform: `rotate(${box.rot} ${x} ${y})`,
    };
  };
  return (
    <>
      {[...SIDES, ...CORNERS].map((grip) => {
        const thickness = grip.x && grip.y ? 14 : 8;
        return (
          <rect
            key={`${grip.x} ${grip.y}`}
            className={styles.grip}
            cursor={cursorFor(grip, box.rot)}
            {...around(grip, reach, grip.x ? thickness : w, grip.y ? thickness : h)}
            {...asHandle({ kind: "resize", grip })}
          />
        );
      })}
      {CORNERS.map((grip) => (
        <rect key={`${grip.x} ${grip.y}`} className={styles.knob} {...around(grip, box, KNOB, KNOB)} />
      ))}
      {canRotate && (
        <RoundHandle at={fromLocal(reach, { x: w / 2, y: -ROTATE_DISTANCE })} cursor="grab" {...asHandle({ kind: "rotate" })} />
      )}
    </>
  );
}

function RoundHandle({ at, ...handle }: { at: Point; cursor: string }) {
  return (
    <g {...handle}>
      <circle className={styles.grip} cx={at.x} cy={at.y} r={9} />
      <circle className={styles.knob} cx={at.x} cy={at.y} r={KNOB / 2} />
    </g>
  );
}
