import { useEffect, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { CANVAS_ID, focusCanvas } from "../actions/focus";
import { CanvasMenu } from "../actions/menus";
import { Painter } from "../artwork/painter";
import { cssColor } from "../brief";
import { layerName } from "../commands";
import { GridEditor } from "../data/lazy";
import type { Point } from "../geometry";
import { type EditorState, hasCells, useEditor, useRoom } from "../room";
import styles from "./canvas.module.css";
import { Overlay } from "./overlay/overlay";
import { PointerInput } from "./pointer-input";
import { createMarks, type Stage } from "./stage";
import { TextEditor } from "./typing/text-editor";
import { useViewport } from "./use-viewport";

/** The canvas's background colour, for a page that has layers but no artboard. */
function paperColor({ layers, pageId, inputs, brief }: EditorState): string | undefined {
  if (layers.artboards(pageId).length > 0 || layers.roots(pageId).length === 0) return undefined;
  return cssColor(
    brief,
    typeof inputs.background === "string" && inputs.background ? inputs.background : "{color.semantic.surface}",
  );
}

function announcement({ layers, selection }: EditorState): string {
  const only = selection.length === 1 ? layers.get(selection[0] ?? "") : undefined;
  return only ? `${layerName(only, layers)} selected` : selection.length > 1 ? `${selection.length} layers selected` : "";
}

export function Canvas() {
  const room = useRoom();
  const element = useRef<HTMLDivElement>(null);
  const artwork = useRef<HTMLDivElement>(null);
  const painter = useRef<Painter>(null);
  const [menuAt, setMenuAt] = useState<Point | null>(null);
  const stage = useMemo<Stage>(() => ({ room, marks: createMarks() }), [room]);
  const tool = useEditor((state) => state.tool);
  const typing = useEditor((state) => state.typing);
  const isInCells = useEditor((state) => hasCells(state.layers.get(state.typing?.id ?? "")));
  const paper = useEditor(paperColor);
  const spoken = useEditor(announcement);
  const gesture = useStore(stage.marks, (marks) => marks.gesture);

  useViewport(room, element);
  useEffect(() => {
    if (!element.current || !artwork.current) return;
    const painting = new Painter(artwork.current, room, () => room.state);
    const input = new PointerInput(element.current, stage, setMenuAt);
    painter.current = painting;
    focusCanvas();
    return () => {
      painting.dispose();
      input.dispose();
    };
  }, [room, stage]);

  return (
    <>
      <div
        ref={element}
        id={CANVAS_ID}
        role="application"
        aria-label="Canvas"
        aria-description="Enter selects a layer, Tab goes to the next, Escape lets go and F6 goes to the panels. Press ? for all shortcuts."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the canvas is one control with keys of its own
        tabIndex={0}
        className={styles.canvas}
        style={{ background: paper }}
      >
        <div ref={artwork} aria-hidden data-artwork className={styles.artwork} />
        <div className={styles.surface} data-tool={tool} data-gesture={gesture}>
          <Overlay stage={stage} />
        </div>
        {typing && isInCells && <GridEditor key={typing.id} typing={typing} />}
        {typing && !isInCells && (
          <TextEditor key={typing.id} typing={typing} drawingOf={(id) => painter.current?.elementOf(id)} />
        )}
      </div>
      <span role="status" className={styles.spoken}>
        {spoken}
      </span>
      {menuAt && <CanvasMenu at={menuAt} onClose={() => setMenuAt(null)} />}
    </>
  );
}
