import { useEffect, useReducer } from "react";
import { Renditions } from "../../artwork/renditions";
import { croppingFor } from "../../commands";
import { type Grip, gripPoint, type Rect, rectToScreen } from "../../geometry";
import { boxOf, shownRow } from "../../room";
import { asHandle } from "../pointer-input";
import { CORNERS, cursorFor, SIDES } from "./grips";
import { useShownGeometry } from "./outlines";
import styles from "./overlay.module.css";

/** In screen pixels: the arms of the window's handles. */
const ARM = 12;

const attributesOf = ({ x, y, w, h }: Rect) => ({ x, y, width: w, height: h });
const pointOf = (rect: Rect, grip: Grip) => gripPoint({ ...rect, rot: 0 }, grip);

/** A bracket at a corner, or a bar on a side. */
function armsOf(window: Rect, grip: Grip): string {
  const { x, y } = pointOf(window, grip);
  const [across, down] = [Math.min(ARM, window.w / 4), Math.min(ARM, window.h / 4)];
  if (grip.x && grip.y) return `M${x - grip.x * across} ${y}H${x}V${y - grip.y * down}`;
  return grip.x ? `M${x} ${y - down * 0.75}v${down * 1.5}` : `M${x - across * 0.75} ${y}h${across * 1.5}`;
}

/** The whole of the picture that is being cropped, faint but for the window, with the handles of both. */
export function CropFrame({ id }: { id: string }) {
  const { room, camera } = useShownGeometry();
  const renditions = Renditions.of(room);
  const [, renderAgain] = useReducer((count: number) => count + 1, 0);
  useEffect(() => renditions.subscribe(renderAgain), [renditions]);
  const row = shownRow(room.state, id);
  const cropping = croppingFor(row);
  if (!row || !cropping || typeof row.image !== "object") return null;

  const frame = rectToScreen(camera, boxOf(row));
  const zoomed = (rect: Rect) => rectToScreen({ x: 0, y: 0, zoom: camera.zoom }, rect);
  const [picture, window] = [zoomed(cropping.picture), zoomed(cropping.window)];
  const url = `/api/v1/sessions/${room.id}/images/${row.image.checksum}`;
  const { image } = renditions.best(url, Math.max(picture.w, picture.h) * devicePixelRatio);
  const flip = `scale(${row.flipH ? -1 : 1}, ${row.flipV ? -1 : 1})`;
  const drawn = (
    <image
      href={image.src}
      preserveAspectRatio="none"
      className={styles.whole}
      style={{ transform: flip }}
      {...attributesOf(picture)}
    />
  );
  const around = (rect: Rect, grip: Grip, side: number) => {
    const { x, y } = pointOf(rect, grip);
    const [w, h] = [grip.x ? side : rect.w, grip.y ? side : rect.h];
    return attributesOf({ x: x - w / 2, y: y - h / 2, w, h });
  };
  return (
    <svg aria-hidden className={styles.drawing} data-crop>
      <g transform={`translate(${frame.x} ${frame.y}) rotate(${frame.rot} ${frame.w / 2} ${frame.h / 2})`}>
        <g opacity={0.35}>{drawn}</g>
        <svg aria-hidden {...attributesOf(window)} viewBox={`${window.x} ${window.y} ${window.w} ${window.h}`}>
          {drawn}
        </svg>
        <rect
          className={styles.cropped}
          cursor="move"
          {...attributesOf(picture)}
          {...asHandle({ kind: "crop", part: { of: "picture" } })}
        />
        {CORNERS.map((grip) => (
          <g
            key={`${grip.x} ${grip.y}`}
            cursor={cursorFor(grip, frame.rot)}
            {...asHandle({ kind: "crop", part: { of: "picture", grip } })}
          >
            <rect className={styles.grip} {...around(picture, grip, 30)} />
            <rect className={styles.knob} rx={4} {...around(picture, grip, 8)} />
          </g>
        ))}
        <rect className={styles.outline} {...attributesOf(window)} />
        {[...SIDES, ...CORNERS].map((grip) => (
          <g
            key={`${grip.x} ${grip.y}`}
            cursor={cursorFor(grip, frame.rot)}
            {...asHandle({ kind: "crop", part: { of: "window", grip } })}
          >
            <rect className={styles.grip} {...around(window, grip, grip.x && grip.y ? 16 : 10)} />
            <path className={styles.armEdge} d={armsOf(window, grip)} />
            <path className={styles.arm} d={armsOf(window, grip)} />
          </g>
        ))}
      </g>
    </svg>
  );
}
