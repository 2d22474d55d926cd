import { Pencil, Plus, Undo2 } from "lucide-react";
import { useState } from "react";
import { act } from "../api/actions";
import { FIELDS } from "../generated/fields";
import { ActionsMenu } from "../page/actions-menu";
import { showDialog } from "../page/dialogs";
import { FormDialog } from "../page/form";
import { Columns, Muted, Section } from "../page/page";
import { type Column, Table } from "../page/table";
import { Button, Checkbox, capitalized, MenuItem, NumberField, Select, TextField } from "../ui";
import type { Brief, Editing, TextStyle } from "./design-system";
import styles from "./design-system.module.css";
import { cssFamily, type DrawnFamilies, familyOf, WEIGHTS } from "./typefaces";

const MAX_SPECIMEN_SIZE = 56;

function Specimen({ text, style, families }: { text: string; style: TextStyle; families: DrawnFamilies }) {
  const { font = "sans", fontSize = 24, weight, tracking, italic } = style;
  const css = {
    fontFamily: cssFamily(font, families),
    fontSize: Math.min(fontSize, MAX_SPECIMEN_SIZE) * 0.7,
    fontWeight: weight,
    fontStyle: italic ? "italic" : undefined,
    letterSpacing: tracking,
  };
  return (
    <span className={styles.specimen} style={css}>
      {text}
    </span>
  );
}

function ColorName({ brief, written = "" }: { brief: Brief; written?: string }) {
  const color = brief.colors.find(({ path }) => written === `{${path}}`);
  return (
    <>
      <i className={styles.dot} style={{ backgroundColor: color?.value ?? written }} /> {color?.name ?? written}
    </>
  );
}

export function TextStyles(editing: Editing) {
  const { source, brief, families, canChange, save } = editing;
  const edit = (id?: string) => showDialog((close) => <StyleDialog id={id} editing={editing} onClose={close} />);
  const without = (id: string) => Object.fromEntries(Object.entries(source.textStyles).filter(([other]) => other !== id));
  const columns: Column<[string, TextStyle]>[] = [
    { title: "Style", cell: ([id, style]) => <Specimen text={capitalized(id)} style={style} families={families} /> },
    { title: "Font", cell: ([, { font = "sans", weight }]) => `${familyOf(font, families)} ${weight}` },
    { title: "Colour", cell: ([, { fg }]) => <ColorName brief={brief} written={fg} /> },
    { title: "Size", kind: "number", cell: ([, { fontSize }]) => fontSize },
    { title: "Line height", kind: "number", cell: ([, { lineHeight }]) => <Muted>{lineHeight}</Muted> },
    {
      title: "Actions",
      kind: "actions",
      cell: ([id]) =>
        canChange && (
          <ActionsMenu name={id}>
            <MenuItem icon={Pencil} onAction={() => edit(id)}>
              Edit
            </MenuItem>
            {id in source.textStyles && (
              <MenuItem icon={Undo2} onAction={() => act(() => save({ textStyles: without(id) }))}>
                Remove this project’s definition
              </MenuItem>
            )}
          </ActionsMenu>
        ),
    },
  ];
  const add = canChange && (
    <Button icon={Plus} onPress={() => edit()}>
      New style
    </Button>
  );
  return (
    <Section
      title="Text styles"
      description={`Sizes are for an artboard ${source.referenceWidth} wide, and scale with its width.`}
      actions={add}
    >
      <Table label="Text styles" columns={columns} items={Object.entries(brief.type.styles)} keyOf={([id]) => id} />
    </Section>
  );
}

function StyleDialog({
  id,
  editing: { source, brief, families, save },
  onClose,
}: {
  id?: string;
  editing: Editing;
  onClose: () => void;
}) {
  const [name, setName] = useState(id ?? "");
  // Only what is changed is stored, so that the rest keeps following its base style and the house rules.
  const [own, setOwn] = useState<TextStyle>(id ? (source.textStyles[id] ?? {}) : { basedOn: "body" });
  const style = { ...brief.type.styles[id ?? "body"], ...own };
  const set = (change: TextStyle) => setOwn({ ...own, ...change });
  const number = (key: "fontSize" | "lineHeight" | "tracking") => ({
    value: style[key] ?? 0,
    onChange: (value: number) => set({ [key]: Number.isNaN(value) ? undefined : value }),
  });
  const colors = brief.colors.map(({ path, name, value }) => ({
    id: `{${path}}`,
    label: name,
    adornment: <i className={styles.dot} style={{ backgroundColor: value }} />,
  }));
  return (
    <FormDialog
      title={id ? `Edit the ${id} style` : "New text style"}
      size="medium"
      action="Save"
      onSubmit={() => save({ textStyles: { ...source.textStyles, [name.trim()]: own } })}
      onClose={onClose}
    >
      <div className={styles.stage}>
        <Specimen text="Work that reads well" style={style} families={families} />
      </div>
      {!id && (
        <TextField
          label="Name"
          placeholder="kicker"
          description="Agents ask for the style by this name."
          value={name}
          onChange={setName}
          validate={(text) => (Object.hasOwn(brief.type.styles, text.trim()) ? "There is a style with this name already." : null)}
          isRequired
          autoFocus
        />
      )}
      <Columns>
        <Select
          label="Font"
          options={brief.type.families.map((font) => ({ id: font, label: capitalized(font) }))}
          placeholder={style.font}
          value={style.font ?? "sans"}
          onChange={(font) => set({ font })}
        />
        <Select label="Weight" options={WEIGHTS} value={style.weight ?? "400"} onChange={(weight) => set({ weight })} />
        <Select label="Colour" options={colors} placeholder={style.fg} value={style.fg ?? null} onChange={(fg) => set({ fg })} />
      </Columns>
      <Columns>
        <NumberField label="Size" minValue={4} {...number("fontSize")} />
        <NumberField
          label="Line height"
          minValue={FIELDS.lineHeight.min}
          maxValue={FIELDS.lineHeight.max}
          step={0.01}
          {...number("lineHeight")}
        />
        <NumberField label="Letter spacing" {...number("tracking")} />
      </Columns>
      <Checkbox isSelected={style.italic ?? false} onChange={(italic) => set({ italic })}>
        Italic
      </Checkbox>
    </FormDialog>
  );
}
