import { useShallow } from "zustand/react/shallow";
import { awaitedBy, layersWithRoles, slidesInUse } from "../../commands";
import { type EditorState, isMastersPage, useEditor } from "../../room";
import { Outlines } from "./outlines";
import styles from "./overlay.module.css";

/** On an artboard that is narrower than this on screen, the lines would hide what is on it. */
const MIN_WIDTH = 240;

function outlinedIds(state: EditorState): string[] {
  const { layers, pageId, camera } = state;
  const isMasters = isMastersPage(pageId);
  const artboards = isMasters ? layers.artboards(pageId) : slidesInUse(state).slice(-1);
  const rows = artboards.filter(({ w = 0 }) => w * camera.zoom >= MIN_WIDTH).flatMap(({ id }) => layersWithRoles(layers, id));
  return rows.flatMap((row) => ((isMasters || awaitedBy(layers, row)) && !layers.isHidden(row.id) ? row.id : []));
}

/** Marks the masters' placeholders, and the empty ones on the slide that is being worked on. */
export function PlaceholderOutlines() {
  return <Outlines ids={useEditor(useShallow(outlinedIds))} className={styles.placeholder} />;
}
