/** The controls that the panels of tables and charts share. */

import { ALargeSmall, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../ui";
import { fontFamilies } from "../brief";
import { startTyping } from "../commands";
import { ColorControl, titled } from "../panels/controls/color-control";
import { ControlRow, Section } from "../panels/controls/section";
import { ColorFieldControl, NumberField, SelectField } from "../panels/properties/fields";
import { common, type Subject } from "../panels/properties/subject";
import { type Row, useEditor } from "../room";
import styles from "./sections.module.css";

/** Controls with a name before them, which they also have for screen readers. */
export function Labelled({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className={styles.labelled}>
      <span aria-hidden title={name}>
        {name}
      </span>
      <ControlRow>{children}</ControlRow>
    </div>
  );
}

type ColorList = "colors" | "rowColors";

function withColor(row: Row, field: ColorList, index: number, color: string) {
  const colors = row[field] ?? [];
  const all = Array.from({ length: Math.max(colors.length, index + 1) }, (_, at) => (at === index ? color : (colors[at] ?? "")));
  const chosen = all.slice(0, all.findLastIndex(Boolean) + 1);
  return { [field]: chosen.length > 0 ? chosen : null };
}

/** One entry of a list of colours. Without one, the design system chooses. */
export function ListedColor({
  subject,
  field = "colors",
  index,
  label,
  name = label,
}: {
  subject: Subject;
  field?: ColorList;
  index: number;
  label: string;
  name?: string;
}) {
  const value = common(subject.rows.map((row) => row[field]?.[index] ?? ""));
  const set = (color: string) => subject.set("colours", (row) => withColor(row, field, index, color));
  return (
    <Labelled name={name}>
      <ColorControl
        label={label}
        value={value}
        empty="Automatic"
        isReadOnly={subject.isReadOnly}
        onChange={set}
        onPreview={(color) => subject.preview((row) => withColor(row, field, index, color))}
      />
      <IconButton
        dense
        icon={X}
        label={`Reset ${label.toLowerCase()}`}
        isDisabled={subject.isReadOnly || value === ""}
        onPress={() => set("")}
      />
    </Labelled>
  );
}

export function EditCellsButton({ subject: { room, rows }, label }: { subject: Subject; label: string }) {
  const [only] = rows.length === 1 ? rows : [];
  return (
    only && (
      <Button dense icon={Pencil} onPress={() => startTyping(room, only.id)}>
        {label}
      </Button>
    )
  );
}

export function TypeSection({ subject }: { subject: Subject }) {
  const brief = useEditor((state) => state.brief);
  const families = new Set([...fontFamilies(brief), subject.value("font") ?? "sans"]);
  return (
    <Section title="Type">
      <ControlRow>
        <SelectField
          subject={subject}
          field="font"
          label="Font"
          options={[...families].map((id) => ({ id, label: titled(id) }))}
        />
        <NumberField subject={subject} field="fontSize" label="Text size" handle={<ALargeSmall />} />
      </ControlRow>
      <ColorFieldControl subject={subject} field="fg" label="Text colour" />
    </Section>
  );
}
