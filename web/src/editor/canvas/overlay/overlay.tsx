import { memo } from "react";
import { useStore } from "zustand";
import { layerName } from "../../commands";
import { CommentPins } from "../../comments/pins";
import { type Camera, grow, overlaps, rectToScreen, toScreen, viewOf } from "../../geometry";
import { ProposalMarks } from "../../proposals/proposal-marks";
import { boxOf, type Row, useEditor } from "../../room";
import { asHandle } from "../pointer-input";
import type { Stage } from "../stage";
import { AgentCues } from "./agent-cues";
import { BleedGuides } from "./bleed-guides";
import { Outlines } from "./outlines";
import styles from "./overlay.module.css";
import { Claims, Cursors, PeerSelections } from "./peers";
import { PlaceholderOutlines } from "./placeholder-outlines";
import { Selection } from "./selection";
import { MAX_SHIFT_PIXELS, Sliding, useCamera } from "./sliding";
import { SpacingHandles } from "./spacing-handles";

/** An artboard narrower than this on screen has no room for its name. */
const MIN_LABEL_WIDTH = 48;
/** From the top of an artboard to the middle of its name. */
const LABEL_REACH = 12;

/** Everything that is drawn over the artwork, in screen pixels. None of it is part of the document. */
export const Overlay = memo(function Overlay({ stage }: { stage: Stage }) {
  return (
    <>
      <Sliding>
        <BleedGuides />
        <PlaceholderOutlines />
        <ArtboardLabels />
        <ProposalMarks />
        <PeerSelections />
        <Hover stage={stage} />
        <Selection stage={stage} />
        <SpacingHandles stage={stage} />
        <GestureMarks stage={stage} />
        <Claims />
        <CommentPins />
        <Cursors />
      </Sliding>
      <AgentCues />
    </>
  );
});

function ArtboardLabels() {
  const layers = useEditor((state) => state.layers);
  const artboards = layers.artboards(useEditor((state) => state.pageId));
  const viewport = useEditor((state) => state.viewport);
  const camera = useCamera();
  const view = grow(viewOf(camera, viewport), MAX_SHIFT_PIXELS / camera.zoom);
  const near = artboards.filter((row) => !row.hidden && overlaps(view, boxOf(row)));
  // From afar there may be no room between two rows of artboards.
  const hasRoom = (row: Row) => {
    const { x, y, w } = boxOf(row);
    const line = { x: x + 1, y: y - LABEL_REACH / camera.zoom, w: w - 2, h: 1 };
    return (
      w * camera.zoom >= MIN_LABEL_WIDTH &&
      !near.some((other) => overlaps(line, boxOf(other)) && !overlaps(boxOf(row), boxOf(other)))
    );
  };
  return near
    .filter(hasRoom)
    .map((row) => <ArtboardLabel key={row.id} stored={row} name={layerName(row, layers)} camera={camera} />);
}

function ArtboardLabel({ stored, name, camera }: { stored: Row; name: string; camera: Camera }) {
  const row = useEditor((state) => state.draftRows.get(stored.id)) ?? stored;
  const isSelected = useEditor((state) => state.selection.includes(stored.id));
  // A slide without a name is called by its number already.
  const number = useEditor((state) => (stored.name ? state.layers.numberOf(stored.id) : undefined));
  const { x, y, w } = rectToScreen(camera, boxOf(row));
  return (
    <span
      className={styles.label}
      data-selected={isSelected || undefined}
      data-number={number}
      style={{ left: Math.round(x), top: Math.round(y), maxWidth: Math.round(w) }}
      {...asHandle({ kind: "label", id: row.id })}
    >
      {name}
    </span>
  );
}

function Hover({ stage }: { stage: Stage }) {
  const hoveredId = useEditor((state) => (state.selection.includes(state.hoveredId ?? "") ? null : state.hoveredId));
  const ids = useStore(stage.marks, (marks) => marks.targetIds) ?? (hoveredId === null ? [] : [hoveredId]);
  return ids.length > 0 && <Outlines ids={ids} className={styles.hover} />;
}

function GestureMarks({ stage }: { stage: Stage }) {
  const { marquee, guides = [], insertion } = useStore(stage.marks);
  const camera = useCamera();
  const area = marquee && rectToScreen(camera, marquee);
  const lines = guides.map(({ from, to, gap }) => ({ from: toScreen(camera, from), to: toScreen(camera, to), gap }));
  const crisp = (length: number) => Math.round(length) + 0.5;
  const [start, end] = insertion?.map((point) => toScreen(camera, point)) ?? [];
  if (!area && !insertion && lines.length === 0) return null;
  return (
    <svg aria-hidden className={styles.drawing}>
      {area && (
        <rect
          className={styles.marquee}
          x={crisp(area.x)}
          y={crisp(area.y)}
          width={Math.round(area.w)}
          height={Math.round(area.h)}
        />
      )}
      {start && end && <line className={styles.insertion} x1={start.x} y1={start.y} x2={end.x} y2={end.y} data-insertion />}
      {lines.map(({ from, to, gap }, index) => (
        <g key={index} className={styles.guide} data-guide>
          <line x1={crisp(from.x)} y1={crisp(from.y)} x2={crisp(to.x)} y2={crisp(to.y)} />
          {gap !== undefined && (
            <text x={(from.x + to.x) / 2} y={(from.y + to.y) / 2 - 5}>
              {Math.round(gap)}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
