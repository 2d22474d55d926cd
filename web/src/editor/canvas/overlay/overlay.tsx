import { memo } from "react";
import { useStore } from "zustand";
import { layerName } from "../../commands";
import { CommentPins } from "../../comments/pins";
import { grow, overlaps, rectToScreen, toScreen, viewOf } from "../../geometry";
import { ProposalMarks } from "../../proposals/proposal-marks";
import { boxOf, useEditor } from "../../session";
import { asHandle } from "../pointer-input";
import type { Stage } from "../stage";
import { AgentCues } from "./agent-cues";
import { Outlines } from "./outlines";
import styles from "./overlay.module.css";
import { Claims, Cursors, PeerSelections } from "./peers";
import { Selection } from "./selection";

/** An artboard narrower than this on screen has no room for its name. */
const NARROWEST_LABEL = 48;

/** Everything that is drawn over the artwork, in screen pixels. None of it is part of the document. */
export const Overlay = memo(function Overlay({ stage }: { stage: Stage }) {
  return (
    <>
      <ArtboardLabels />
      <ProposalMarks />
      <PeerSelections />
      <Hover stage={stage} />
      <Selection stage={stage} />
      <GestureMarks stage={stage} />
      <Claims />
      <AgentCues />
      <CommentPins />
      <Cursors />
    </>
  );
});

function ArtboardLabels() {
  const layers = useEditor((state) => state.layers);
  const artboards = layers.artboards(useEditor((state) => state.pageId));
  const draftRows = useEditor((state) => state.draftRows);
  const camera = useEditor((state) => state.camera);
  const selection = useEditor((state) => state.selection);
  const view = grow(
    viewOf(
      camera,
      useEditor((state) => state.viewport),
    ),
    24 / camera.zoom,
  );
  return artboards.map((stored) => {
    const row = draftRows.get(stored.id) ?? stored;
    const { x, y, w } = rectToScreen(camera, boxOf(row));
    if (row.hidden || w < NARROWEST_LABEL || !overlaps(view, boxOf(row))) return null;
    return (
      <span
        key={row.id}
        className={styles.label}
        data-selected={selection.includes(row.id) || undefined}
        style={{ translate: `${Math.round(x)}px ${Math.round(y)}px`, maxWidth: w }}
        {...asHandle({ kind: "label", id: row.id })}
      >
        {layerName(row, layers)}
      </span>
    );
  });
}

function Hover({ stage }: { stage: Stage }) {
  const hoveredId = useEditor((state) => (state.selection.includes(state.hoveredId ?? "") ? null : state.hoveredId));
  const id = useStore(stage.marks, (marks) => marks.targetId) ?? hoveredId;
  return id !== null && <Outlines ids={[id]} className={styles.hover} />;
}

function GestureMarks({ stage }: { stage: Stage }) {
  const { marquee, guides = [] } = useStore(stage.marks);
  const camera = useEditor((state) => state.camera);
  const area = marquee && rectToScreen(camera, marquee);
  const lines = guides.map(({ from, to, gap }) => ({ from: toScreen(camera, from), to: toScreen(camera, to), gap }));
  const crisp = (length: number) => Math.round(length) + 0.5;
  if (!area && lines.length === 0) return null;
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
      {lines.map(({ from, to, gap }) => (
        <g key={[from.x, from.y, to.x, to.y].join()} className={styles.guide} data-guide>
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
