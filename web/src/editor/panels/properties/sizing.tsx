import { useState } from "react";
import { Select } from "../../../ui";
import { heightSizing, type Sizing, widthSizing } from "../../commands";
import { hasLayout, isGroup, type LayerTree, type Row } from "../../room";
import { ControlRow } from "../controls/section";
import { NumberField } from "./fields";
import { common, type Subject } from "./subject";

const SIDES = {
  width: { field: "layoutW", label: "Width sizing", changes: widthSizing },
  height: { field: "layoutH", label: "Height sizing", changes: heightSizing },
} as const;
type Side = keyof typeof SIDES;
const VERBS: Record<Sizing, string> = { fixed: "Fixed", hug: "Hug", fill: "Fill" };

const canHug = (row: Row) => row.kind === "text" || hasLayout(row);
const canFill = (layers: LayerTree, row: Row) => layers.isInFlow(row.id) && !isGroup(row);

/** Whether each side is fixed, hugs the layer's words or items, or fills its container, and the limits of that. */
export function SizingControls({ subject: all }: { subject: Subject }) {
  const [limited, setLimited] = useState<readonly Side[]>([]);
  const { layers } = all.room.state;
  const subject = all.only((row) => canHug(row) || canFill(layers, row));
  if (!subject) return null;
  const hasLimits = (side: Side, least: "layoutMinW" | "layoutMinH", most: "layoutMaxW" | "layoutMaxH") =>
    limited.includes(side) || subject.rows.some((row) => row[least] || row[most]);
  return (
    <>
      <ControlRow>
        <SizingSelect subject={subject} side="width" onLimit={() => setLimited([...limited, "width"])} />
        <SizingSelect subject={subject} side="height" onLimit={() => setLimited([...limited, "height"])} />
      </ControlRow>
      {hasLimits("width", "layoutMinW", "layoutMaxW") && (
        <ControlRow>
          <NumberField subject={subject} field="layoutMinW" label="Least width" handle="Min W" />
          <NumberField subject={subject} field="layoutMaxW" label="Greatest width" handle="Max W" />
        </ControlRow>
      )}
      {hasLimits("height", "layoutMinH", "layoutMaxH") && (
        <ControlRow>
          <NumberField subject={subject} field="layoutMinH" label="Least height" handle="Min H" />
          <NumberField subject={subject} field="layoutMaxH" label="Greatest height" handle="Max H" />
        </ControlRow>
      )}
    </>
  );
}

function SizingSelect({ subject, side, onLimit }: { subject: Subject; side: Side; onLimit(): void }) {
  const { field, label, changes } = SIDES[side];
  const { rows, room } = subject;
  const alwaysHugs = (row: Row) => side === "height" && row.kind === "table";
  const sizings: Sizing[] = ["fixed"];
  if (rows.every((row) => canHug(row) || alwaysHugs(row))) sizings.push("hug");
  if (rows.every((row) => canFill(room.state.layers, row))) sizings.push("fill");
  const sizingOf = (row: Row) => (row[field] === "fill" && !canFill(room.state.layers, row) ? "fixed" : (row[field] ?? "fixed"));
  // A text's limits come from how it was drawn or resized, and would keep the new choice from showing.
  const choose = (sizing: Sizing) =>
    subject.set(label.toLowerCase(), (row) => (row.kind === "text" ? changes(sizing) : { [field]: sizing }));
  return (
    <Select<Sizing | "limits">
      dense
      hideLabel
      label={label}
      placeholder="Mixed"
      options={[...sizings.map((id) => ({ id, label: `${VERBS[id]} ${side}` })), { id: "limits", label: "Limits…" }]}
      value={common(rows.map((row) => (alwaysHugs(row) ? "hug" : sizingOf(row))))}
      isDisabled={subject.isReadOnly || rows.some(alwaysHugs)}
      onChange={(chosen) => (chosen === "limits" ? onLimit() : choose(chosen))}
    />
  );
}
