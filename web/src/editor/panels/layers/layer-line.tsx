import { ChevronRight, Eye, EyeOff, Lock, LockOpen } from "lucide-react";
import { memo } from "react";
import { describe, layerName, toggleHidden, toggleLocked } from "../../commands";
import { isArtboard, useEditor, useRoom } from "../../room";
import { CommitField } from "../controls/commit-field";
import { LayerIcon } from "./layer-icon";
import styles from "./layers.module.css";
import type { Drop, Line } from "./outline";

export const LINE_HEIGHT = 28;
const INDENT = 14;

export const lineElementId = (id: string) => `layer-line-${encodeURIComponent(id)}`;

interface LayerLineProps extends Line {
  index: number;
  isSelected: boolean;
  drop?: Drop["place"];
  onToggle(id: string): void;
  onRenamed(): void;
}

/** One line of the layer tree. Its small buttons are for the pointer; the keyboard has shortcuts for the same things. */
export const LayerLine = memo(function LayerLine(props: LayerLineProps) {
  const { row, depth, isOpen, position, siblingCount, index, isSelected, drop, onToggle, onRenamed } = props;
  const room = useRoom();
  const canEdit = useEditor((state) => state.canEditLayers);
  const isRenaming = useEditor((state) => state.renamingId === row.id && state.canEditLayers);
  const isHovered = useEditor((state) => state.hoveredId === row.id);
  const isUnseen = useEditor((state) => state.layers.isHidden(row.id));
  const name = useEditor((state) => layerName(row, state.layers));
  const number = useEditor((state) => (isArtboard(row) ? state.layers.numberOf(row.id) : undefined));
  const rename = (text: string) =>
    room.edit(`Rename ${describe(room.state.layers, [row.id])}`, {
      layerPatches: [{ id: row.id, set: { name: text.trim() } }],
    });
  const pointerOnly = { type: "button", tabIndex: -1, "aria-hidden": true } as const;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus and names its active line
    <div
      id={lineElementId(row.id)}
      role="treeitem"
      aria-label={[name, row.locked && "locked", row.hidden && "hidden"].filter(Boolean).join(", ")}
      aria-level={depth + 1}
      aria-posinset={position}
      aria-setsize={siblingCount}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      className={styles.line}
      data-hovered={isHovered || undefined}
      data-artboard={isArtboard(row) || undefined}
      data-unseen={isUnseen || undefined}
      data-drop={drop}
      style={{ top: index * LINE_HEIGHT, height: LINE_HEIGHT, paddingLeft: Math.min(depth, 8) * INDENT }}
      onPointerEnter={() => room.setView({ hoveredId: row.id })}
    >
      <button {...pointerOnly} className={styles.twist} disabled={isOpen === undefined} onClick={() => onToggle(row.id)}>
        <ChevronRight />
      </button>
      {number ? <span aria-hidden data-number={number} className={styles.number} /> : <LayerIcon row={row} />}
      {isRenaming ? (
        <CommitField
          label="Layer name"
          autoFocus
          maxLength={1000}
          value={name}
          onCommit={rename}
          onDone={onRenamed}
          className={styles.rename}
        />
      ) : (
        <>
          <span className={styles.name}>{name}</span>
          <button
            {...pointerOnly}
            title={row.locked ? "Unlock" : "Lock"}
            className={styles.flag}
            data-on={row.locked || undefined}
            disabled={!canEdit}
            onClick={() => toggleLocked(room, [row.id])}
          >
            {row.locked ? <Lock /> : <LockOpen />}
          </button>
          <button
            {...pointerOnly}
            title={row.hidden ? "Show" : "Hide"}
            className={styles.flag}
            data-on={row.hidden || undefined}
            disabled={!canEdit}
            onClick={() => toggleHidden(room, [row.id])}
          >
            {row.hidden ? <EyeOff /> : <Eye />}
          </button>
        </>
      )}
    </div>
  );
});
