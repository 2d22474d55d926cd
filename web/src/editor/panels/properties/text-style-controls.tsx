import { Ellipsis } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { NameDialog } from "../../../page/form";
import { Button, IconButton, Menu, MenuItem, MenuTrigger, Select } from "../../../ui";
import { textStyles } from "../../brief";
import type { OpenText } from "../../canvas/typing/open-text";
import { addingStyle, changeStyle, detachStyle, type StyleChange, updatingStyle } from "../../commands";
import { useEditor } from "../../room";
import { resetTextStyle, setTextStyle } from "../../text/editing";
import { inherits, ownStyleFields, type StyleField } from "../../text/linked-style";
import { titled } from "../controls/color-control";
import { ControlRow } from "../controls/section";
import styles from "./properties.module.css";
import { common, type Subject } from "./subject";
import { NEVER_CHANGES, WEIGHTS, type Words } from "./words";

const FIELD_NAMES: Record<StyleField, string> = {
  font: "font",
  weight: "weight",
  fontSize: "size",
  lineHeight: "line height",
  tracking: "letter spacing",
  italic: "italics",
  fg: "colour",
  align: "alignment",
  valign: "vertical alignment",
  pad: "padding",
};

/** A text's style, and where it departs from it. A style is for the whole layer, whichever words are selected. */
export function TextStyleControls({ subject, words, open }: { subject: Subject; words: Words; open?: OpenText }) {
  const { room, isReadOnly } = subject;
  const [brief, inputs] = [useEditor((state) => state.brief), useEditor((state) => state.inputs)];
  const [isNaming, setNaming] = useState(false);
  // An open text has fields that are yet to be saved.
  const currentRows = () => (open ? [open.store.getState().row] : subject.rows);
  useSyncExternalStore(open?.store.subscribe ?? NEVER_CHANGES, () => currentRows().flatMap(ownStyleFields).join());
  const rows = currentRows();
  const [first] = rows;
  const { layers } = room.state;
  const types = textStyles({ brief, inputs }, (layers.artboardOf(first?.id ?? "") ?? layers.get(first?.frame ?? ""))?.w);
  const id = common(rows.map((row) => row.textStyle || ""));
  const departures = [...new Set(rows.flatMap((row) => (row.textStyle ? ownStyleFields(row) : [])))];
  const only = rows.length === 1 ? first : undefined;
  const options = Object.entries(types).map(([id, { fontSize, weight }]) => ({
    id,
    label: titled(id),
    description: `${fontSize} · ${WEIGHTS.find((each) => each.id === Number(weight))?.label ?? weight}`,
  }));
  const isMissing = id && !Object.hasOwn(types, id);

  function make(change: StyleChange) {
    changeStyle(room, open ? [] : rows, change);
    open?.runAlone(change.command);
  }

  function detach() {
    open?.save();
    detachStyle(room, rows);
  }

  return (
    <>
      <ControlRow>
        <Select
          dense
          hideLabel
          label="Text style"
          placeholder={id === null ? "Mixed" : isMissing ? `${titled(id)} (missing)` : "No style"}
          options={options}
          value={id && !isMissing ? id : null}
          isDisabled={isReadOnly}
          onChange={(picked) => words.set("text style", setTextStyle(picked, types[picked]))}
        />
        <MenuTrigger>
          <IconButton dense icon={Ellipsis} label="Style options" isDisabled={isReadOnly} />
          <Menu placement="bottom end">
            <MenuItem isDisabled={!only} onAction={() => setNaming(true)}>
              New style…
            </MenuItem>
            <MenuItem isDisabled={!rows.some((row) => row.textStyle && !inherits(row, "textStyle"))} onAction={detach}>
              Detach style
            </MenuItem>
          </Menu>
        </MenuTrigger>
      </ControlRow>
      {departures.length > 0 && (
        <div className={styles.departure}>
          <p>Has its own {new Intl.ListFormat("en-GB").format(departures.map((field) => FIELD_NAMES[field]))}.</p>
          <Button dense isDisabled={isReadOnly} onPress={() => words.set("text style", resetTextStyle)}>
            Reset
          </Button>
          <Button
            dense
            isDisabled={isReadOnly || !only || !id}
            onPress={() => only && id && make(updatingStyle(room, currentRows()[0] ?? only, id))}
          >
            Update style
          </Button>
        </div>
      )}
      {isNaming && only && (
        <NameDialog
          title="New text style"
          action="Add style"
          onSubmit={async (name) => make(addingStyle(room, only, name))}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}
