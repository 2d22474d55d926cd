import {
  ALargeSmall,
  ArrowDownToLine,
  ArrowUpToLine,
  Bold,
  FoldVertical,
  Hash,
  Italic,
  MoveHorizontal,
  MoveVertical,
  SquareSquare,
  Strikethrough,
  Subscript,
  Superscript,
  Underline,
} from "lucide-react";
import { FIELDS } from "../../../generated/fields";
import { IconButton, Menu, MenuItem, MenuTrigger, Select } from "../../../ui";
import { comboLabel } from "../../actions/keys";
import { EMPHASIS_KEYS } from "../../actions/text-keys";
import { fontFamilies } from "../../brief";
import { useOpenText } from "../../canvas/typing/open-text";
import { heightSizing, TEXT_FIELDS, widthSizing } from "../../commands";
import { useEditor } from "../../room";
import { insertText, setEmphasis, setParagraphValue, setRunValue } from "../../text/editing";
import { ColorControl, titled } from "../controls/color-control";
import { ControlRow, Section } from "../controls/section";
import { ChoiceField, FlagField, NumberField, WordsNumber } from "./fields";
import { ParagraphControls } from "./paragraph-controls";
import styles from "./properties.module.css";
import type { Subject } from "./subject";
import { TextStyleControls } from "./text-style-controls";
import { useWords, WEIGHTS } from "./words";

const LEVELS = [
  { id: "top", label: "Text at the top", icon: ArrowUpToLine },
  { id: "middle", label: "Text in the middle", icon: FoldVertical },
  { id: "bottom", label: "Text at the bottom", icon: ArrowDownToLine },
];
const EMPHASIS_ICONS = {
  bold: Bold,
  italic: Italic,
  underline: Underline,
  strike: Strikethrough,
  raised: Superscript,
  lowered: Subscript,
};

/** Words can shrink only to fit a box that does not follow them. */
const FIXED_BOX = { ...widthSizing("fixed"), ...heightSizing("fixed") };

export function TextSection({ subject }: { subject: Subject }) {
  const type = subject.asType();
  const open = useOpenText();
  const words = useWords(subject, open);
  const brief = useEditor((state) => state.brief);
  const families = new Set([...fontFamilies(brief), words.run("font") ?? "sans"]);
  const choice = { dense: true, hideLabel: true, placeholder: "Mixed", isDisabled: words.isReadOnly };
  return (
    <Section title="Type" actions={open && <FieldMenu onPick={(source) => open.runAlone(insertText(source))} />}>
      <TextStyleControls subject={type} words={words} open={open} />
      <ControlRow>
        <Select
          {...choice}
          label="Font"
          options={[...families].map((id) => ({ id, label: titled(id) }))}
          value={words.run("font")}
          onChange={(font) => words.set("font", setRunValue("font", font))}
        />
        <Select
          {...choice}
          label="Weight"
          options={WEIGHTS}
          value={words.run("weight")}
          onChange={(weight) => words.set("weight", setRunValue("weight", weight))}
        />
      </ControlRow>
      <ControlRow>
        <WordsNumber
          words={words}
          label="Text size"
          handle={<ALargeSmall />}
          min={FIELDS.fontSize.min}
          max={FIELDS.fontSize.max}
          value={words.run("size")}
          command={(size) => setRunValue("size", size)}
        />
        <WordsNumber
          words={words}
          label="Line height"
          handle={<MoveVertical />}
          min={FIELDS.lineHeight.min}
          max={FIELDS.lineHeight.max}
          step={0.05}
          value={words.paragraph("lineHeight")}
          command={(lineHeight) => setParagraphValue("lineHeight", lineHeight)}
        />
      </ControlRow>
      <div className={styles.toggles}>
        {Object.values(EMPHASIS_KEYS).map(({ name, label, keys }) => (
          <IconButton
            key={name}
            dense
            icon={EMPHASIS_ICONS[name]}
            label={label}
            shortcut={comboLabel(keys)}
            className={words.run(name) === null ? styles.mixed : undefined}
            isSelected={words.run(name) === true}
            isDisabled={words.isReadOnly}
            onPress={() => words.set("emphasis", setEmphasis(name, !words.run(name)))}
          />
        ))}
      </div>
      <ColorControl
        label="Text colour"
        value={words.run("color")}
        isReadOnly={words.isReadOnly}
        onChange={(color) => words.set("text colour", setRunValue("color", color))}
        onPreview={(color) => words.preview(setRunValue("color", color))}
      />
      <ParagraphControls words={words} />
      <ControlRow>
        <NumberField subject={type} field="tracking" label="Letter spacing" handle={<MoveHorizontal />} step={0.5} />
        <NumberField subject={type} field="pad" label="Padding" handle={<SquareSquare />} />
      </ControlRow>
      <ControlRow>
        <ChoiceField subject={subject} field="valign" label="Vertical alignment" options={LEVELS} />
        <FlagField subject={subject} field="fitText" label="Shrink to fit" what="fitting" whenOn={FIXED_BOX} />
      </ControlRow>
    </Section>
  );
}

function FieldMenu({ onPick }: { onPick(source: string): void }) {
  return (
    <MenuTrigger>
      <IconButton dense icon={Hash} label="Insert a field" />
      <Menu placement="bottom end">
        {TEXT_FIELDS.map(({ source, label }) => (
          <MenuItem key={source} onAction={() => onPick(source)}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </MenuTrigger>
  );
}
