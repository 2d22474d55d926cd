import { ArrowLeftRight, Type } from "lucide-react";
import { Button, IconButton } from "../../../ui";
import { startTyping } from "../../commands";
import { redrawnLine } from "../../geometry";
import { endsOf, type Row, type RowChanges } from "../../room";
import { ControlRow, Section } from "../controls/section";
import { SelectField } from "./fields";
import type { Subject } from "./subject";

const ROUTES: Record<Exclude<NonNullable<Row["route"]>, "straight">, string> = {
  "": "Straight",
  elbow: "Elbow",
  "elbow-h": "Elbow, from the side",
  "elbow-v": "Elbow, from top or bottom",
  "elbow-src": "Elbow, turning early",
  "elbow-tgt": "Elbow, turning late",
  curved: "Curve",
  "curved-h": "Curve, from the side",
  "curved-v": "Curve, from top or bottom",
  arc: "Arc",
  "arc-wide": "Wide arc",
  "arc-flip": "Arc, the other way",
  "arc-flip-wide": "Wide arc, the other way",
};

export function ConnectorSection({ subject }: { subject: Subject }) {
  const { room, rows, isReadOnly } = subject;
  const [only] = rows.length === 1 ? rows : [];
  // Two values mean a straight route.
  const straight = rows.some(({ route }) => route === "straight") ? "straight" : "";
  const options = Object.entries(ROUTES).map(([id, label]) => ({ id: id || straight, label }));
  const reversed = (row: Row): RowChanges => {
    const ends = endsOf(row, room.fragments.get(row.id));
    const line = ends && redrawnLine(ends[1], ends[0]);
    return { ...line, bindStart: row.bindEnd ?? "", bindEnd: row.bindStart ?? "" };
  };
  return (
    <Section title="Connector">
      <ControlRow>
        <SelectField subject={subject} field="route" label="Route" options={options} />
        <IconButton
          dense
          icon={ArrowLeftRight}
          label="Swap the ends"
          isDisabled={isReadOnly}
          onPress={() => subject.set("direction", reversed)}
        />
      </ControlRow>
      {only && !only.text && !isReadOnly && !room.state.typing && (
        <Button dense icon={Type} onPress={() => startTyping(room, only.id)}>
          Add a label
        </Button>
      )}
    </Section>
  );
}
