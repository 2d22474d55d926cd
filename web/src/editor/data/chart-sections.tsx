import { ArrowRightLeft, Table } from "lucide-react";
import { Button, notANumber, readNumber, toast } from "../../ui";
import { canSwitch, switched, turnInto, wordsOfCell } from "../commands";
import { CommitField } from "../panels/controls/commit-field";
import { Section } from "../panels/controls/section";
import { ChoiceField, FlagField, SelectField } from "../panels/properties/fields";
import { common, type Subject } from "../panels/properties/subject";
import { gridOf, type Row, useEditor } from "../room";
import { CHART_TYPES } from "./chart-types";
import { EditCellsButton, Labelled, ListedColor, TypeSection } from "./controls";
import { DataWarnings } from "./data-warnings";
import styles from "./sections.module.css";

const MAX_LISTED_COLORS = 12;
const MAX_LISTED_NAMES = 100;

const DATA_LABELS = [
  { id: "auto", label: "Where they fit" },
  { id: "on", label: "Always" },
  { id: "off", label: "Never" },
];
const LEGENDS = [
  { id: "auto", label: "Automatic" },
  { id: "none", label: "None" },
  { id: "top", label: "Above" },
  { id: "right", label: "To the right" },
  { id: "bottom", label: "Below" },
];
const DECIMAL_MARKS = [
  { id: "", label: "As in the cells" },
  { id: ".", label: "Point: 1,250.5" },
  { id: ",", label: "Comma: 1.250,5" },
];

const isRound = ({ chart }: Row) => chart === "pie" || chart === "donut";

function namesOf(row: Row): { series: string[]; categories: string[] } {
  const words = gridOf(row).cells.slice(0, MAX_LISTED_NAMES);
  const [heading = []] = words;
  const hasHeading = row.headingRow !== false;
  return {
    series: heading.slice(heading.length > 1 ? 1 : 0).map((cell) => (hasHeading ? wordsOfCell(cell) : "")),
    categories: words.slice(hasHeading ? 1 : 0).map(([first]) => (first && heading.length > 1 ? wordsOfCell(first) : "")),
  };
}

export function ChartSections({ subject }: { subject: Subject }) {
  const isOpen = useEditor((state) => state.typing !== null);
  const [only] = subject.rows.length === 1 ? subject.rows : [];
  const withAxes = subject.only((row) => !isRound(row));
  const stackable = subject.only(({ chart = "column" }) => ["column", "bar", "area"].includes(chart));
  return (
    <>
      <Section title="Data">
        <div className={styles.types}>
          <ChoiceField subject={subject} field="chart" label="Chart type" options={[...CHART_TYPES]} />
        </div>
        {only && <DataWarnings layerId={only.id} />}
        <div className={styles.flags}>
          <FlagField subject={subject} field="headingRow" label="Heading row" what="heading row" />
          <FlagField subject={subject} field="totalRow" label="Leave out the last row" what="total row" />
          {stackable && <FlagField subject={stackable} field="stacked" label="Stacked" what="stacking" />}
          {stackable && <FlagField subject={stackable} field="stackedPercent" label="Stacked to 100%" what="stacking" />}
        </div>
        <TextOption subject={subject} field="chartTitle" name="Title" label="Chart title" placeholder="No title" />
        <Labelled name="Legend">
          <SelectField subject={subject} field="legend" label="Legend" options={LEGENDS} />
        </Labelled>
        <Labelled name="Labels">
          <SelectField subject={subject} field="dataLabels" label="Value labels" options={DATA_LABELS} />
        </Labelled>
        <TextOption subject={subject} field="numberFormat" name="Format" label="Number format" placeholder="0.0%, $#,##0" />
        <Labelled name="Decimals">
          <SelectField subject={subject} field="decimal" label="Decimal mark" options={DECIMAL_MARKS} />
        </Labelled>
        {only && <Highlight subject={subject} row={only} />}
        {!subject.isReadOnly && (
          <div className={styles.buttons}>
            {!isOpen && <EditCellsButton subject={subject} label="Edit data" />}
            {subject.rows.every(canSwitch) && (
              <Button dense icon={ArrowRightLeft} onPress={() => subject.set("rows and columns", switched)}>
                Switch rows and columns
              </Button>
            )}
            <Button dense icon={Table} onPress={() => turnInto(subject.room, "table")}>
              Turn into a table
            </Button>
          </div>
        )}
      </Section>
      {only && <Colors subject={subject} row={only} />}
      {withAxes && (
        <Section title="Axes">
          <TextOption
            subject={withAxes}
            field="categoryTitle"
            name="Categories"
            label="Category axis title"
            placeholder="No title"
          />
          <TextOption subject={withAxes} field="valueTitle" name="Values" label="Value axis title" placeholder="No title" />
          <Labelled name="Range">
            <AxisEnd subject={withAxes} field="axisMin" label="Lowest value" />
            <AxisEnd subject={withAxes} field="axisMax" label="Highest value" />
          </Labelled>
        </Section>
      )}
      <TypeSection subject={subject} />
    </>
  );
}

function Highlight({ subject, row }: { subject: Subject; row: Row }) {
  const { series, categories } = namesOf(row);
  const names = new Set([...(series.length > 1 && !isRound(row) ? series : []), ...categories, row.highlight ?? ""]);
  const options = [...names].filter(Boolean).map((id) => ({ id, label: id }));
  return (
    <Labelled name="Highlight">
      <SelectField subject={subject} field="highlight" label="Highlight" options={[{ id: "", label: "Nothing" }, ...options]} />
    </Labelled>
  );
}

function Colors({ subject, row }: { subject: Subject; row: Row }) {
  const { series, categories } = namesOf(row);
  const isOneBar = series.length === 1 && ["column", "bar"].includes(row.chart ?? "column");
  const names =
    isRound(row) || (isOneBar && row.colorByCategory)
      ? categories.map((it, index) => it || `${isOneBar ? "Bar" : "Slice"} ${index + 1}`)
      : series.map((it, index) => it || `Series ${index + 1}`);
  return (
    <Section title="Colours">
      {isOneBar && <FlagField subject={subject} field="colorByCategory" label="One for each category" what="colours" />}
      {names.slice(0, MAX_LISTED_COLORS).map((name, index) => (
        <ListedColor key={index} subject={subject} index={index} name={name} label={`Colour of ${name}`} />
      ))}
    </Section>
  );
}

interface OptionProps<Field> {
  subject: Subject;
  field: Field;
  label: string;
}

function TextOption(
  props: OptionProps<"numberFormat" | "chartTitle" | "categoryTitle" | "valueTitle"> & { name: string; placeholder: string },
) {
  const { subject, field, name, label, placeholder } = props;
  const value = subject.value(field);
  return (
    <Labelled name={name}>
      <CommitField
        label={label}
        placeholder={value === null ? "Mixed" : placeholder}
        isReadOnly={subject.isReadOnly}
        value={value ?? ""}
        onCommit={(text) => subject.set(label.toLowerCase(), { [field]: text.trim() || null })}
      />
    </Labelled>
  );
}

/** An empty field leaves that end to the chart. */
function AxisEnd({ subject, field, label }: OptionProps<"axisMin" | "axisMax">) {
  const value = common(subject.rows.map((row) => String(row[field] ?? "")));
  function commit(text: string) {
    const number = text.trim() ? readNumber(text) : null;
    if (number === undefined) toast(notANumber(text));
    else subject.set(label.toLowerCase(), { [field]: number });
  }
  return (
    <CommitField
      label={label}
      placeholder={value === null ? "Mixed" : "Auto"}
      isReadOnly={subject.isReadOnly}
      value={value ?? ""}
      onCommit={commit}
    />
  );
}
