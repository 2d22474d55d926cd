import { CircleCheck, CloudOff, TriangleAlert } from "lucide-react";
import { useEffect } from "react";
import { Button as AriaButton } from "react-aria-components";
import { Button, count, EmptyState, Loading } from "../../ui";
import { describe, heightSizing, layerName } from "../commands";
import { DecimalChoice } from "../data/decimal-choice";
import { useEditor, useRoom, type Warning } from "../room";
import { adviceOn, titleOf } from "./check-wording";
import styles from "./list.module.css";

/** Checks read the whole document, so they wait for a pause in the editing. */
const PAUSE_MS = 600;
const MAX_LISTED_WARNINGS = 200;

/** Keeps the checks current for as long as it is in use. */
export function useWarningCount(): number {
  const room = useRoom();
  const subject = useEditor((state) =>
    state.status === "live" ? `${state.previewRevision ?? state.revision} ${state.review?.side}` : null,
  );
  // A new design system is no step, but its colours and fonts change what the checks find.
  const brief = useEditor((state) => state.brief);
  useEffect(() => {
    if (subject === null || brief === null) return;
    const timer = setTimeout(() => room.requestChecks(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [room, subject, brief]);
  return useEditor((state) => state.warnings?.length ?? 0);
}

export function Checks() {
  const warnings = useEditor((state) => state.warnings);
  const isOffline = useEditor((state) => state.status === "offline");
  if (isOffline) {
    return (
      <EmptyState dense icon={CloudOff} title="Checks need a connection">
        They run again when it is back.
      </EmptyState>
    );
  }
  if (!warnings) return <Loading label="Checking the design" />;
  if (warnings.length === 0) {
    return (
      <EmptyState dense icon={CircleCheck} title="Nothing to fix">
        Text fits and can be read, and every picture is sharp enough.
      </EmptyState>
    );
  }
  return (
    <>
      <ul aria-label="Checks" className={styles.list}>
        {warnings.slice(0, MAX_LISTED_WARNINGS).map((warning) => (
          <Finding key={`${warning.code} ${warning.layerId} ${warning.message}`} warning={warning} />
        ))}
      </ul>
      {warnings.length > MAX_LISTED_WARNINGS && (
        <p className={styles.footnote}>And {count(warnings.length - MAX_LISTED_WARNINGS, "more", "more")}.</p>
      )}
    </>
  );
}

function Finding({ warning }: { warning: Warning }) {
  const { layerId, neededHeight } = warning;
  const room = useRoom();
  const row = useEditor((state) => state.layers.get(layerId));
  const isSelected = useEditor((state) => state.selection.includes(layerId));
  const canEdit = useEditor((state) => state.canEditLayers);
  const canAnswer = useEditor((state) => state.canEdit);
  if (!row) return null;
  const show = () => {
    room.reveal([layerId]);
    room.select([layerId]);
  };
  const grow = (h: number) => {
    const set = row.kind === "text" ? { h, ...heightSizing("hug") } : { h };
    room.edit(`Fit ${describe(room.state.layers, [layerId])}`, { layerPatches: [{ id: layerId, set }] });
  };
  return (
    <li className={styles.entry} data-selected={isSelected || undefined}>
      <AriaButton
        className={styles.main}
        onPress={show}
        onHoverChange={(isOver) => room.setView({ hoveredId: isOver ? layerId : null })}
      >
        <TriangleAlert aria-hidden className={styles.warning} />
        <span className={styles.words}>
          <strong>{titleOf(warning, room.state.layers)}</strong>
          <span className={styles.oneLine}>{layerName(row, room.state.layers)}</span>
          <small>{adviceOn(warning, room.state.layers)}</small>
        </span>
      </AriaButton>
      {canEdit && neededHeight !== undefined && (
        <Button dense className={styles.fix} onPress={() => grow(neededHeight)}>
          Fit the box to the text
        </Button>
      )}
      {canAnswer && warning.code === "ambiguous-number" && <DecimalChoice warning={warning} className={styles.fix} />}
    </li>
  );
}
