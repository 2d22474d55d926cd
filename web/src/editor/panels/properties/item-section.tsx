import { Checkbox, notANumber, readNumber, toast } from "../../../ui";
import { describe, reparenting, together } from "../../commands";
import { hasLayout, isConnector } from "../../room";
import { CommitField } from "../controls/commit-field";
import { ControlRow, Section } from "../controls/section";
import { NumberField, SelectField } from "./fields";
import { common, type Subject } from "./subject";

const selfOptions = (start: string, centre: string, end: string) => [
  { id: "auto", label: "Aligned as the rest" },
  { id: "start", label: start },
  { id: "center", label: centre },
  { id: "end", label: end },
  { id: "stretch", label: "Stretch" },
];
const ACROSS = selfOptions("Left", "Centre", "Right");
const DOWN = selfOptions("Top", "Middle", "Bottom");

/** What the selected layers do in their container's layout. */
export function ItemSection({ subject }: { subject: Subject }) {
  const { room, rows, isReadOnly } = subject;
  const { layers } = room.state;
  const container = layers.get(common(rows.map(({ id }) => layers.parentOf(id))) ?? "");
  if (!container || !hasLayout(container) || rows.some(isConnector)) return null;
  const isInFlow = common(rows.map(({ id }) => layers.isInFlow(id)));
  const isGrid = container.layout === "grid";
  const isColumn = !isGrid && container.layoutDirection?.startsWith("column");
  const setAbsolute = (layoutAbsolute: boolean) => {
    const home = { parentId: container.id, isInFlow: true };
    // A layer that lies loose on an artboard is no item yet.
    const edits = rows.map(({ id, layoutOwner }) =>
      layoutOwner ? { layerPatches: [{ id, set: { layoutAbsolute } }] } : layoutAbsolute ? {} : reparenting(layers, id, home),
    );
    room.edit(
      `Change position of ${describe(
        layers,
        rows.map(({ id }) => id),
      )}`,
      together(edits),
    );
  };
  return (
    <Section title="In its layout">
      {isInFlow && <SelectField subject={subject} field="layoutSelf" label="Own alignment" options={isColumn ? ACROSS : DOWN} />}
      {isInFlow && isGrid && (
        <>
          <SelectField subject={subject} field="layoutJustifySelf" label="Own alignment across" options={ACROSS} />
          <ControlRow>
            <CellField subject={subject} field="layoutColumn" label="Column" />
            <NumberField subject={subject} field="layoutColumnSpan" label="Columns spanned" handle="Span" />
          </ControlRow>
          <ControlRow>
            <CellField subject={subject} field="layoutRow" label="Row" />
            <NumberField subject={subject} field="layoutRowSpan" label="Rows spanned" handle="Span" />
          </ControlRow>
        </>
      )}
      <Checkbox
        isSelected={isInFlow === false}
        isIndeterminate={isInFlow === null}
        isDisabled={isReadOnly}
        onChange={setAbsolute}
      >
        Absolute position
      </Checkbox>
    </Section>
  );
}

/** Left empty, the item takes the next free cell. */
function CellField({ subject, field, label }: { subject: Subject; field: "layoutColumn" | "layoutRow"; label: string }) {
  const value = common(subject.rows.map((row) => row[field] ?? 0));
  const commit = (text: string) => {
    const isAutomatic = /^(auto|0)?$/i.test(text.trim());
    const number = readNumber(text, {});
    if (!isAutomatic && number === undefined) toast(notANumber(text));
    else subject.set(label.toLowerCase(), { [field]: isAutomatic ? null : Math.max(1, Math.round(number ?? 1)) });
  };
  return (
    <CommitField
      label={label}
      prefix={label}
      placeholder={value === null ? "Mixed" : "Auto"}
      value={value ? String(value) : ""}
      isReadOnly={subject.isReadOnly}
      onCommit={commit}
    />
  );
}
