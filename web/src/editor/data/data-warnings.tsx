import { Notice } from "../../ui";
import { useEditor } from "../room";
import { DecimalChoice } from "./decimal-choice";
import styles from "./sections.module.css";
import { adviceOnCells, isAboutData } from "./warnings";

/** What the checks say of a chart's numbers, beside the controls for them. Without an id, of any chart's. */
export function DataWarnings({ layerId }: { layerId?: string }) {
  const warnings = useEditor((state) => state.warnings) ?? [];
  const layers = useEditor((state) => state.layers);
  const canEdit = useEditor((state) => state.canEdit);
  return warnings
    .filter((warning) => isAboutData(warning) && warning.layerId === (layerId ?? warning.layerId))
    .map((warning) => (
      <Notice key={warning.message} tone="warning">
        {adviceOnCells(warning, layers.get(warning.layerId), layerId !== undefined)}
        {canEdit && warning.code === "ambiguous-number" && <DecimalChoice warning={warning} className={styles.choice} />}
      </Notice>
    ));
}
