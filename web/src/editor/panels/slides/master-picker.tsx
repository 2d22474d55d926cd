import { ListBox, ListBoxItem } from "react-aria-components";
import { Thumbnail } from "../../artwork/thumbnail";
import { allMasters, layerName, mastersOf } from "../../commands";
import { type Row, useEditor } from "../../room";
import { AddMastersButton } from "./add-masters";
import styles from "./slides.module.css";

const THUMBNAIL = { w: 144, h: 81 };
/** No layer's id is a number. */
const NONE = -1;

interface MasterPickerProps {
  /** What having no master is called here. */
  noneLabel: string;
  /** The artboards that are to get the master. None of them can be its own. */
  forIds?: readonly string[];
  onPick(master: Row | undefined): void;
}

/** The document's masters as thumbnails. A document without any is offered the project's, or Easel's own. */
export function MasterPicker({ noneLabel, forIds = [], onPick }: MasterPickerProps) {
  const layers = useEditor((state) => state.layers);
  const all = allMasters(layers);
  const masters = all.filter((master) => ![master, ...mastersOf(layers, master)].some(({ id }) => forIds.includes(id)));
  return (
    <div className={styles.picker}>
      <ListBox
        aria-label="Masters"
        layout="grid"
        autoFocus="first"
        className={styles.masters}
        style={{ gridTemplateColumns: `repeat(${Math.min(3, masters.length + 1)}, ${THUMBNAIL.w + 12}px)` }}
        onAction={(id) => onPick(masters.find((master) => master.id === id))}
      >
        {masters.map((master) => (
          <ListBoxItem key={master.id} id={master.id} textValue={layerName(master, layers)} className={styles.master}>
            <span className={styles.picture} style={{ height: THUMBNAIL.h }}>
              <Thumbnail artboardId={master.id} within={THUMBNAIL} />
            </span>
            <span>{layerName(master, layers)}</span>
          </ListBoxItem>
        ))}
        <ListBoxItem id={NONE} textValue={noneLabel} className={styles.master}>
          <span className={styles.blank} style={{ height: THUMBNAIL.h }} />
          <span>{noneLabel}</span>
        </ListBoxItem>
      </ListBox>
      {all.length === 0 && (
        <div className={styles.offer}>
          <p>Masters give slides a shared layout. There is a set in this project’s colours and type.</p>
          <AddMastersButton dense />
        </div>
      )}
    </div>
  );
}
