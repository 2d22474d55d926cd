import {
  AlignCenter,
  AlignLeft,
  AlignRight,
  ArrowDownToLine,
  ArrowUpToLine,
  Bold,
  ChartColumn,
  FoldVertical,
  Italic,
  Strikethrough,
  TableCellsMerge,
  TableCellsSplit,
  Underline,
  X,
} from "lucide-react";
import { useStore } from "zustand";
import { Button, IconButton, SegmentedControl } from "../../ui";
import { comboLabel } from "../actions/keys";
import { EMPHASIS_KEYS } from "../actions/text-keys";
import { turnInto } from "../commands";
import { ColorControl } from "../panels/controls/color-control";
import { CommitField } from "../panels/controls/commit-field";
import { ControlRow, Section } from "../panels/controls/section";
import { FlagField, SelectField } from "../panels/properties/fields";
import { common, type Subject } from "../panels/properties/subject";
import { selectedParagraphs, selectedRunStyles } from "../text/editing";
import { takesStyles } from "./cell-text";
import * as commands from "./commands";
import { EditCellsButton, Labelled, ListedColor, TypeSection } from "./controls";
import { type OpenGrid, openGridStore } from "./open-grid";
import { cellsIn, isSamePlace, placeName } from "./ranges";
import styles from "./sections.module.css";

const EMPHASES = [
  ["bold", Bold],
  ["italic", Italic],
  ["underline", Underline],
  ["strike", Strikethrough],
] as const;
const ALIGNMENTS = [
  { id: "left", label: "Words to the left", icon: AlignLeft },
  { id: "center", label: "Words in the centre", icon: AlignCenter },
  { id: "right", label: "Words to the right", icon: AlignRight },
] as const;
const HEIGHTS = [
  { id: "top", label: "Words at the top", icon: ArrowUpToLine },
  { id: "middle", label: "Words in the middle", icon: FoldVertical },
  { id: "bottom", label: "Words at the bottom", icon: ArrowDownToLine },
] as const;
/** Each id is a value of `borders`. */
const BORDERS = [
  { id: "", label: "Automatic" },
  { id: "0", label: "None" },
  { id: "0;0;1;0;1;0", label: "Under each row" },
  { id: "1", label: "Around each cell" },
  { id: "1;1;1;1;0;0", label: "Around the table" },
];

export function TableSections({ subject }: { subject: Subject }) {
  const open = useStore(openGridStore, (state) => state.open);
  return (
    <>
      {open && <CellsSection open={open} />}
      <Section title="Rows">
        <div className={styles.flags}>
          <FlagField subject={subject} field="headingRow" label="Heading row" what="heading row" />
          <FlagField subject={subject} field="totalRow" label="Total row" what="total row" />
          <FlagField subject={subject} field="banded" label="Banded rows" what="bands" />
        </div>
        {subject.value("headingRow") && <ListedColor subject={subject} index={0} label="Heading fill" />}
        <ListedColor subject={subject} field="rowColors" index={0} label="Row fill" />
        {subject.value("banded") && <ListedColor subject={subject} field="rowColors" index={1} label="Band fill" />}
        <Borders subject={subject} />
        {!subject.isReadOnly && (
          <div className={styles.buttons}>
            {!open && <EditCellsButton subject={subject} label="Edit cells" />}
            <Button dense icon={ChartColumn} onPress={() => turnInto(subject.room, "chart")}>
              Turn into a chart
            </Button>
          </div>
        )}
      </Section>
      <TypeSection subject={subject} />
    </>
  );
}

function Borders({ subject }: { subject: Subject }) {
  const value = subject.value("borders");
  const custom = value && !BORDERS.some(({ id }) => id === value) ? [{ id: value, label: "Custom" }] : [];
  return (
    <Labelled name="Borders">
      <SelectField subject={subject} field="borders" label="Borders" options={[...custom, ...BORDERS]} />
    </Labelled>
  );
}

function CellsSection({ open }: { open: OpenGrid }) {
  const { row, grid } = useStore(open.store);
  const { range } = open;
  const texts = commands.selectedTexts(open);
  const runs = texts.flatMap(selectedRunStyles);
  const align = common(texts.flatMap(selectedParagraphs).map(({ style }) => style.align ?? null));
  const color = runs.length > 0 ? common(runs.map((style) => style.color ?? "")) : "";
  const link = runs.length > 0 ? common(runs.map((style) => style.link ?? "")) : "";
  const fill = common(cellsIn(grid, range).flatMap((cells) => cells.map(({ bg = "" }) => bg)));
  const valign = common(cellsIn(grid, range).flatMap((cells) => cells.map((cell) => cell.valign ?? row.valign ?? "middle")));
  const isOne = isSamePlace(range.first, range.last);
  const merge = (
    <>
      <IconButton
        dense
        icon={TableCellsMerge}
        label="Merge cells"
        isDisabled={!commands.canMerge(open)}
        onPress={() => commands.mergeCells(open)}
      />
      <IconButton
        dense
        icon={TableCellsSplit}
        label="Unmerge cells"
        isDisabled={!commands.canSplit(open)}
        onPress={() => commands.splitCells(open)}
      />
    </>
  );
  return (
    <Section
      title={isOne ? `Cell ${placeName(range.first)}` : `Cells ${placeName(range.first)} to ${placeName(range.last)}`}
      actions={merge}
    >
      {takesStyles(row) && (
        <>
          <ControlRow>
            {EMPHASES.map(([name, icon]) => (
              <IconButton
                key={name}
                dense
                icon={icon}
                label={EMPHASIS_KEYS[name].label}
                shortcut={comboLabel(EMPHASIS_KEYS[name].keys)}
                isSelected={
                  (name === "bold" && commands.areBoldCells(open)) || (runs.length > 0 && runs.every((style) => style[name]))
                }
                onPress={() => commands.toggleEmphasis(open, name)}
              />
            ))}
            <SegmentedControl
              dense
              label="Alignment"
              options={ALIGNMENTS}
              value={align}
              onChange={(id) => commands.alignWords(open, id)}
            />
          </ControlRow>
          <Labelled name="Words">
            <ColorControl
              label="Colour of the words"
              value={color}
              onChange={(value) => commands.styleWords(open, { color: value })}
            />
            <IconButton
              dense
              icon={X}
              label="Remove the words’ colour"
              isDisabled={color === ""}
              onPress={() => commands.styleWords(open, { color: undefined })}
            />
          </Labelled>
          <Labelled name="Link">
            <CommitField
              label="Link on the words"
              placeholder={link === null ? "Mixed" : "None"}
              value={link ?? ""}
              onCommit={(typed) => commands.linkWords(open, typed)}
            />
          </Labelled>
        </>
      )}
      <Labelled name="Position">
        <SegmentedControl
          dense
          label="Vertical alignment"
          options={HEIGHTS}
          value={valign}
          onChange={(id) => commands.styleCells(open, { valign: id })}
        />
      </Labelled>
      <Labelled name="Fill">
        <ColorControl label="Cell fill" value={fill} onChange={(value) => commands.fillCells(open, value)} />
        <IconButton
          dense
          icon={X}
          label="Remove cell fill"
          isDisabled={fill === ""}
          onPress={() => commands.fillCells(open, "")}
        />
      </Labelled>
    </Section>
  );
}
