import {
  ArrowDown,
  ArrowRight,
  BetweenHorizontalStart,
  BetweenVerticalStart,
  Grid2x2,
  Minus,
  PanelBottom,
  PanelLeft,
  PanelRight,
  PanelTop,
  Plus,
  Scan,
  WrapText,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton, SegmentedControl } from "../../../ui";
import { ActionButton } from "../../actions/menus";
import { canAddLayout } from "../../commands";
import { hasLayout, type LayerTree, type Row, type RowChanges } from "../../room";
import { CommitField } from "../controls/commit-field";
import { NumberControl } from "../controls/number-control";
import { ControlRow, Section } from "../controls/section";
import styles from "./container.module.css";
import { AlignmentControls } from "./container-alignment";
import { NumberField } from "./fields";
import { common, type Subject } from "./subject";

const DIRECTIONS = [
  { id: "row", label: "Row", icon: ArrowRight },
  { id: "column", label: "Column", icon: ArrowDown },
  { id: "wrap", label: "Row that wraps", icon: WrapText },
  { id: "grid", label: "Grid", icon: Grid2x2 },
] as const;
type Direction = (typeof DIRECTIONS)[number]["id"];
type PadField = `layoutPad${"Top" | "Right" | "Bottom" | "Left"}`;

const MAX_TRACKS = 64;

function directionOf({ layout, layoutDirection = "row", layoutWrap }: Row): Direction {
  if (layout === "grid") return "grid";
  return layoutDirection.startsWith("column") ? "column" : layoutWrap ? "wrap" : "row";
}

const equalTracks = (count: number) => Array.from({ length: count }, () => "1fr").join(" ");

/** A row that turns into a column keeps its gap. One that is to wrap needs a width to wrap at. */
function turned(layers: LayerTree, row: Row, direction: Direction): RowChanges {
  const was = directionOf(row);
  const gap = row[was === "column" ? "layoutGapY" : "layoutGapX"] ?? 0;
  const gaps = was === "row" || was === "column" ? { layoutGapX: gap, layoutGapY: gap } : {};
  if (direction === "grid") {
    const columns = Math.min(MAX_TRACKS, Math.ceil(Math.sqrt(layers.flowOf(row.id).length)));
    return { ...gaps, layout: "grid", gridColumns: row.gridColumns || equalTracks(Math.max(2, columns)) };
  }
  return {
    ...gaps,
    layout: "flex",
    layoutDirection: direction === "column" ? "column" : "row",
    layoutWrap: direction === "wrap",
    ...(direction === "wrap" && row.layoutW === "hug" && { layoutW: "fixed" }),
  };
}

/** How the selected containers lay their items out, or the button that gives the selection a layout. */
export function ContainerSection({ subject }: { subject: Subject }) {
  const { rows, room, isReadOnly } = subject;
  if (!rows.every(hasLayout)) {
    const add = <ActionButton dense action="addLayout" icon={Plus} />;
    return !isReadOnly && canAddLayout(room.state) && <Section title="Layout" actions={add} />;
  }
  const direction = common(rows.map(directionOf));
  return (
    <Section title="Layout" actions={!isReadOnly && <ActionButton dense action="removeLayout" icon={Minus} />}>
      <ControlRow>
        <SegmentedControl
          dense
          label="Direction"
          options={DIRECTIONS}
          value={direction}
          isDisabled={isReadOnly}
          onChange={(chosen) => subject.set("direction", (row) => turned(room.state.layers, row, chosen))}
        />
      </ControlRow>
      {direction === "grid" && (
        <>
          <Tracks subject={subject} field="gridColumns" label="Columns" />
          <Tracks subject={subject} field="gridRows" label="Rows" />
        </>
      )}
      <ControlRow>
        {direction !== "column" && (
          <NumberField subject={subject} field="layoutGapX" label="Gap across" handle={<BetweenVerticalStart />} />
        )}
        {direction !== "row" && (
          <NumberField subject={subject} field="layoutGapY" label="Gap down" handle={<BetweenHorizontalStart />} />
        )}
      </ControlRow>
      <Padding subject={subject} />
      {direction && <AlignmentControls subject={subject} isGrid={direction === "grid"} isColumn={direction === "column"} />}
    </Section>
  );
}

/** Takes tracks, or a count of equal ones. The room says what is wrong with any that it cannot read. */
function Tracks({ subject, field, label }: { subject: Subject; field: "gridColumns" | "gridRows"; label: string }) {
  const tracks = common(subject.rows.map((row) => row[field] ?? ""));
  const commit = (text: string) => {
    const words = text.trim().split(/\s+/);
    const count = words.length === 1 ? Number(words[0]) : 0;
    const isCount = Number.isInteger(count) && count > 0 && count <= MAX_TRACKS;
    const written = isCount ? equalTracks(count) : words.map((word) => (/^[\d.]+$/.test(word) ? `${word}px` : word)).join(" ");
    subject.set(label.toLowerCase(), { [field]: written || null });
  };
  return (
    <CommitField
      label={label}
      prefix={label}
      placeholder={tracks === null ? "Mixed" : "Automatic"}
      value={tracks ?? ""}
      isReadOnly={subject.isReadOnly}
      onCommit={commit}
    />
  );
}

function Padding({ subject }: { subject: Subject }) {
  const isUneven = subject.rows.some(
    (row) => (row.layoutPadLeft ?? 0) !== (row.layoutPadRight ?? 0) || (row.layoutPadTop ?? 0) !== (row.layoutPadBottom ?? 0),
  );
  const [isSplit, setSplit] = useState<boolean>();
  const showsEach = isSplit ?? isUneven;
  const control = (label: string, handle: ReactNode, ...fields: PadField[]) => {
    const changes = (value: number) => Object.fromEntries(fields.map((field) => [field, value]));
    return (
      <NumberControl
        label={label}
        handle={handle}
        min={0}
        value={common(fields.map((field) => subject.value(field)))}
        isReadOnly={subject.isReadOnly}
        onChange={(value) => subject.set("padding", changes(value))}
        onPreview={(value) => subject.preview(value === null ? null : changes(value))}
      />
    );
  };
  const toggle = (
    <IconButton dense icon={Scan} label="Pad each side" aria-expanded={showsEach} onPress={() => setSplit(!showsEach)} />
  );
  return (
    <>
      <ControlRow>
        {showsEach
          ? control("Left padding", <PanelLeft />, "layoutPadLeft")
          : control("Padding across", <PanelLeft />, "layoutPadLeft", "layoutPadRight")}
        {showsEach
          ? control("Top padding", <PanelTop />, "layoutPadTop")
          : control("Padding down", <PanelTop />, "layoutPadTop", "layoutPadBottom")}
        {toggle}
      </ControlRow>
      {showsEach && (
        <ControlRow>
          {control("Right padding", <PanelRight />, "layoutPadRight")}
          {control("Bottom padding", <PanelBottom />, "layoutPadBottom")}
          <i className={styles.spacer} />
        </ControlRow>
      )}
    </>
  );
}
