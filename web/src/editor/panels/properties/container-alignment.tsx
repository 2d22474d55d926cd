import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { Checkbox } from "../../../ui";
import styles from "./container.module.css";
import { SelectField } from "./fields";
import { common, type Subject } from "./subject";

const PLACES = ["start", "center", "end"] as const;
const ACROSS = { start: "left", center: "centre", end: "right" };
const DOWN = { start: "Top", center: "Middle", end: "Bottom" };
const SPREADS = [
  { id: "space-between", label: "Space between" },
  { id: "space-around", label: "Space around" },
  { id: "space-evenly", label: "Space evenly" },
];

/** Where the items lie, as one of nine places, and whether they spread out or stretch. */
export function AlignmentControls({ subject, isGrid, isColumn }: { subject: Subject; isGrid: boolean; isColumn: boolean }) {
  const alongField = isGrid ? "layoutJustifyItems" : "layoutJustify";
  const [along, across] = [subject.value(alongField), subject.value("layoutAlign")];
  const isSpread = !PLACES.some((place) => place === along) && along !== null;
  const cells = PLACES.flatMap((y) =>
    PLACES.map((x) => ({ label: `${DOWN[y]} ${ACROSS[x]}`, along: isColumn ? y : x, across: isColumn ? x : y })),
  );
  const chosen = cells.filter((cell) => (isSpread || cell.along === along) && (across === "stretch" || cell.across === across));
  const isReversed = common(subject.rows.map((row) => row.layoutDirection?.endsWith("reverse") ?? false));
  return (
    <div className={styles.alignment}>
      <ToggleButtonGroup
        aria-label="Alignment"
        className={styles.places}
        data-column={isColumn || undefined}
        selectionMode="multiple"
        selectedKeys={chosen.map(({ label }) => label)}
        isDisabled={subject.isReadOnly}
      >
        {cells.map((cell) => (
          <ToggleButton
            key={cell.label}
            id={cell.label}
            aria-label={cell.label}
            onPress={() =>
              subject.set("alignment", { layoutAlign: cell.across, ...((isGrid || !isSpread) && { [alongField]: cell.along }) })
            }
          />
        ))}
      </ToggleButtonGroup>
      <div>
        {!isGrid && (
          <SelectField
            subject={subject}
            field="layoutJustify"
            label="Spacing"
            options={[{ id: isSpread ? "start" : (along ?? "start"), label: "Packed" }, ...SPREADS]}
          />
        )}
        <Checkbox
          isSelected={across === "stretch"}
          isDisabled={subject.isReadOnly}
          onChange={(isOn) => subject.set("alignment", { layoutAlign: isOn ? "stretch" : "start" })}
        >
          {isColumn ? "Equal widths" : "Equal heights"}
        </Checkbox>
        {!isGrid && (
          <Checkbox
            isSelected={isReversed === true}
            isDisabled={subject.isReadOnly}
            onChange={(isOn) =>
              subject.set("direction", { layoutDirection: `${isColumn ? "column" : "row"}${isOn ? "-reverse" : ""}` })
            }
          >
            Reverse
          </Checkbox>
        )}
      </div>
    </div>
  );
}
